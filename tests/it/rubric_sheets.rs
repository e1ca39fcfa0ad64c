//! Rubrics from spreadsheets, as people lay them out.

use crate::support::rubric::SHEET;
use crate::support::{LINK, Page, World};

const CLEAN: &str = "Criterion\tWeight\tFail (0)\tPass (2.5)\tGood (4)\n\
                     Argument\t60\tNone\tSome, weak\tStrong\n\
                     Writing\t40\tUnclear\tClear\tExact\n";

async fn blank_form(world: &World) -> Page {
    world.first_launch(LINK).await.open("/settings?starter=blank").await
}

/// Each criterion's name and weight, then its levels.
fn grid(form: &Page) -> Vec<String> {
    let criterion = |i: usize| {
        let field = |name: &str| form.field(&format!("criterion{i}-{name}"));
        let level = |j: usize| ["name", "points", "descriptor"].map(|part| field(&format!("level{j}-{part}")));
        let levels = (0..).map(level).take_while(|level| !level[0].is_empty()).map(|level| level.join("="));
        [field("name"), field("weight")].into_iter().chain(levels).collect::<Vec<_>>().join("|")
    };
    (0..).map(criterion).take_while(|criterion| criterion != "|").collect()
}

#[actix_web::test]
async fn every_usual_layout_gives_the_same_rubric() {
    let world = World::new();
    let form = blank_form(&world).await;
    let expected = [
        "Argument|60|Fail=0=None|Pass=2.5=Some, weak|Good=4=Strong",
        "Writing|40|Fail=0=Unclear|Pass=2.5=Clear|Good=4=Exact",
    ];
    let layouts = [
        CLEAN.to_owned(),
        CLEAN.replace('\t', ";").replace("2.5", "2,5").replace('\n', "\r\n"),
        CLEAN.replace("Some, weak", "\"Some, weak\"").replace('\t', ","),
        format!("Essay rubric, 2027\n\n\t\t\t\t\n{}Total\t100\t\t\t\n", CLEAN.replace('\n', "\n\n")),
        CLEAN.replace("Criterion", "").replace("Weight", "WEIGHTING").replace("60", "60%").replace("40", "40 %"),
        CLEAN.replace("60", "0.6").replace("40", "0.4"),
        CLEAN.replace("Weight\t", "").replace("\t60", " (60%)").replace("\t40", " (40%)"),
        CLEAN.replace("Fail (0)\tPass (2.5)\tGood (4)", "Fail\tPass\tGood\nPoints\t\t0\t2.5\t4"),
        CLEAN.replace("Fail (0)\tPass (2.5)\tGood (4)", "0 - Fail\t2.5 - Pass\t4 - Good"),
        CLEAN.replace("Fail (0)\tPass (2.5)\tGood (4)", "Level\t\t\n\t\tFail\tPass\tGood\n\t\t0\t2.5\t4"),
        CLEAN.replace("Argument", "Part A: Content\t\t\t\t\nArgument"),
        CLEAN.lines().map(|row| format!("\t{row}\n")).collect(),
    ];
    for layout in &layouts {
        assert_eq!(grid(&form.press("Fill in", &[("sheet", layout)]).await), expected, "{layout}");
    }

    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes for markers").unwrap();
    workbook.add_worksheet().write_row_matrix(1, 1, CLEAN.lines().map(|row| row.split('\t'))).unwrap();
    for (name, bytes) in
        [("r.xlsx", workbook.save_to_buffer().unwrap()), ("r.csv", format!("\u{feff}{}", layouts[2]).into())]
    {
        assert_eq!(grid(&form.upload("/settings", name, &bytes).await), expected, "{name}");
    }
}

#[actix_web::test]
async fn levels_without_points_go_by_their_names() {
    let world = World::new();
    let sheet = "\tExcellent\tFair\tPoor\nArgument\ta\tb\tc\n";
    let form = blank_form(&world).await.press("Fill in", &[("sheet", sheet)]).await;
    assert_eq!(grid(&form), ["Argument|2|Excellent=2=a|Fair=1=b|Poor=0=c"]);
}

#[actix_web::test]
async fn an_ambiguous_sheet_is_refused_by_name_and_nothing_typed_is_lost() {
    let world = World::new();
    let form = blank_form(&world).await;
    for (sheet, reason) in [
        (CLEAN.replace("(2.5)", "(40–59)"), "“Pass (40–59)” gives a range"),
        (CLEAN.replace(" (2.5)", ""), "what the level “Pass” is worth"),
        (CLEAN.replace("60", "most"), "the weight of “Argument” is “most”"),
        (SHEET.split_once('\n').unwrap().1.to_owned(), "no row above the criteria names two levels"),
        (CLEAN.lines().next().unwrap().to_owned(), "there is no criterion below"),
    ] {
        let refused = form.press("Fill in", &[("sheet", &sheet), ("question", "Why?")]).await;
        assert_eq!(refused.says(422, reason).field("question"), "Why?");
        assert_eq!(refused.field("sheet").trim(), sheet.trim());
    }
}
