//! The sample course's question, and answers to it put together from model-written sentences.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::course::rules::{Criterion, Rubric};

const LEVELS: [&str; 5] = ["Missing", "Weak", "Sound", "Good", "Excellent"];
/// Each one's name, weight and descriptors, in the order of `PARTS`.
const CRITERIA: [(&str, f64, [&str; 5]); 4] = [
    (
        "Short-run analysis",
        30.0,
        [
            "The short run is left out, or the cap is confused with a price floor.",
            "It says that rents fall, but not what follows from that.",
            "It finds the shortage that comes from a price below equilibrium.",
            "It explains the shortage by both demand and supply.",
            "It explains why supply barely moves at first, and how flats are rationed instead.",
        ],
    ),
    (
        "Long-run analysis",
        30.0,
        [
            "The long run is left out.",
            "It mentions the long run, but expects nothing to change.",
            "It names one way in which owners respond over time.",
            "It names several responses, and says that the shortage grows.",
            "It explains why supply is more elastic over time, and follows the effects on quality and on other markets.",
        ],
    ),
    (
        "Winners and losers",
        25.0,
        [
            "It does not say who gains or loses.",
            "It names winners or losers without a reason.",
            "It sees that tenants gain and owners lose.",
            "It tells sitting tenants from those who are looking for a flat.",
            "It follows the gains and losses to every group, and asks whether help reaches those who need it.",
        ],
    ),
    (
        "Recommendation",
        15.0,
        [
            "There is no recommendation.",
            "It gives an opinion that the analysis does not support.",
            "The recommendation follows from the analysis.",
            "It also weighs the costs against the benefits.",
            "It compares the cap with another policy that has the same aim.",
        ],
    ),
];

pub(super) fn rubric() -> Rubric {
    let criterion = |(name, weight, descriptors): (&str, f64, [&str; 5])| {
        let level = |(points, (name, descriptor)): (usize, (&str, &str))| {
            (name.to_owned(), points as f64, descriptor.to_owned())
        };
        Criterion { weight, ..Criterion::with_levels(name, LEVELS.into_iter().zip(descriptors).enumerate().map(level)) }
    };
    Rubric {
        question: "A city caps rents well below the market level. Explain what is likely to happen in the short and the \
                   long run, who gains and who loses, and whether you would recommend the policy."
            .to_owned(),
        guidance: "A good answer separates the short run from the long run, names winners and losers, and ends with a \
                   recommendation that follows from the analysis. Rate the reasoning, and not whether you agree."
            .to_owned(),
        model_answer: "The cap raises the quantity demanded, while supply is nearly fixed at first, so a small shortage \
                       appears. Over time owners convert, sell or neglect flats and less is built, so it grows. Sitting \
                       tenants gain; newcomers and owners lose. Housing benefit and more building help the same people at less cost."
            .to_owned(),
        ..Rubric::new(CRITERIA.map(criterion).into(), None)
    }
}

/// For each part of an answer: its weak, fair and strong versions.
const PARTS: [[[&str; 3]; 3]; 4] = [
    [
        [
            "At first rents go down, so housing is cheaper for everybody.",
            "In the short run not much happens, apart from the price changing.",
            "The cap makes flats affordable straight away, which is the point of it.",
        ],
        [
            "In the short run more people want to rent at the lower price, so there is a shortage.",
            "Because the rent is below equilibrium, demand is bigger than supply and some people cannot find a flat.",
            "Straight after the cap, flats are cheaper and harder to find, since more people apply for each one.",
        ],
        [
            "In the short run the stock of flats is almost fixed, so supply is inelastic: rents fall a lot and the shortage is small, coming mostly from the extra quantity demanded.",
            "The cap is a binding price ceiling. Owners cannot withdraw buildings overnight, so at first it mainly transfers income to tenants, while queues form because more households want flats at that rent.",
            "At first the quantity supplied barely moves, as leases run on and buildings already exist, but the quantity demanded rises, so flats are rationed by waiting lists and contacts instead of by price.",
        ],
    ],
    [
        [
            "In the long run things stay about the same, because people always need somewhere to live.",
            "Later on the market gets used to it and goes back to normal.",
            "Over time more people will move to the city, which is good for the economy.",
        ],
        [
            "In the long run landlords earn less, so some sell up and the shortage gets worse.",
            "After some years fewer flats are built, because it is not as profitable.",
            "Over time owners stop doing repairs, so the flats get worse.",
        ],
        [
            "In the long run supply is far more elastic: owners convert flats to offices or holiday lets, developers build elsewhere and maintenance is cut, so the shortage widens and quality falls.",
            "Given time, investment responds. The return on rental housing is now below that on other assets, so the stock shrinks and decays, and demand spills into the uncontrolled sector and pushes its rents up.",
            "The larger costs come later. Construction slows, units are sold to owner-occupiers, and tenants stay in flats that no longer suit them, which misallocates housing and makes it harder to move for work.",
        ],
    ],
    [
        [
            "Everyone who rents is a winner.",
            "The government wins, because the policy is popular.",
            "Rich people lose and poor people win.",
        ],
        [
            "Tenants gain from the lower rent, and landlords lose income.",
            "People who already have a flat are better off, but the owners are worse off.",
            "The losers are landlords and anyone who cannot find a place.",
        ],
        [
            "Sitting tenants gain whatever their income, while owners lose, and so do young people and newcomers, who face queues, side payments or discrimination.",
            "The gain goes to insiders who hold a lease. Outsiders pay through search costs and higher rents elsewhere, and the lettings that never happen are a deadweight loss.",
            "Part of the owners' surplus passes to current tenants, but it is badly targeted: a well-off household keeps its cheap flat while a poorer family arriving later finds nothing.",
        ],
    ],
    [
        [
            "So I think it is a good idea.",
            "Overall there are pros and cons.",
            "I would recommend it, because rent is too high.",
        ],
        [
            "I would not recommend it, because the shortage outweighs the lower prices.",
            "It could work for a short time, but not as a permanent policy.",
            "The city should build more homes instead.",
        ],
        [
            "I would prefer a means-tested housing benefit with looser planning rules, which helps the same families and lets supply grow.",
            "I would only support a temporary limit on increases that exempts new buildings, since that protects tenants without deterring construction.",
            "Since the cause is scarce supply, I would not recommend the cap; public building and targeted vouchers attack the cause and not the symptom.",
        ],
    ],
];

const CONFUSIONS: [&str; 2] = [
    "A cap is a minimum price, so it leaves a surplus of empty flats.",
    "Like a minimum wage, it holds the price up and creates excess supply.",
];

/// By the answer's quality: weak, fair, strong.
pub(super) const COMMENTS: [[&str; 4]; 3] = [
    [
        "You say what happens but not why. Try it with supply and demand.",
        "The long run is missing: what do landlords do after a few years?",
        "Think about the people who do not get a flat.",
        "The conclusion does not follow from the rest.",
    ],
    [
        "Clear and correct. Saying how elastic supply is would take it further.",
        "Good on the shortage. The winners and losers need more detail.",
        "Easy to follow, though the recommendation comes rather suddenly.",
        "The main points are there. An example would help.",
    ],
    [
        "Very clear on why the long run differs from the short run.",
        "I liked that you offered an alternative policy.",
        "Convincing, and it covers the people who are usually forgotten.",
        "Well organised. I would not change much.",
    ],
];

pub(super) struct Sample {
    pub text: String,
    /// What a flawless reviewer would give, for each criterion.
    pub levels: Vec<f64>,
}

/// How often each version of each part has been used. Its sentences take turns, because rare ones would look like copying.
pub(super) type Uses = [[usize; 3]; 4];

/// An answer by a student whose `ability` is from 0 to 1.
pub(super) fn write(ability: f64, uses: &mut Uses, rng: &mut ChaCha8Rng) -> Sample {
    let depths = [(); 4].map(|()| (2.0 * ability + rng.random_range(-0.7..0.7)).round().clamp(0.0, 2.0));
    let confused = rng.random_bool(0.45 * (1.0 - ability).powi(2));
    let sentence = |part: usize| {
        let depth = depths[part] as usize;
        uses[part][depth] += 1;
        PARTS[part][depth][uses[part][depth] % 3]
    };
    let mut sentences: Vec<&str> = (0..PARTS.len()).map(sentence).collect();
    if confused {
        sentences.insert(1, CONFUSIONS[rng.random_range(0..CONFUSIONS.len())]);
    }
    let (analysis, verdict) = sentences.split_at(sentences.len() - 2);
    let mut levels: Vec<f64> = depths.iter().map(|depth| 0.8 + 1.5 * depth).collect();
    if confused {
        levels[0] = 0.0;
    }
    Sample { text: format!("{}\n\n{}", analysis.join(" "), verdict.join(" ")), levels }
}
