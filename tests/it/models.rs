//! Sentence models: fetching one, caching its vectors, and using it in the server.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use actix_web::{HttpRequest, HttpResponse, HttpServer, web};
use candle_core::{DType, Device};
use candle_nn::{VarBuilder, VarMap};
use candle_transformers::models::bert::BertModel;
use peerloom::models::Model;
use serde_json::{Value, json};

use crate::command_line::{peerloom, run};
use crate::support::World;
use crate::support::quiz::{truth, work_through};

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

/// A BERT with random weights, in the sentence-transformers layout.
fn tiny_model() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let vocabulary: HashMap<&str, usize> = ["[UNK]", "carbon", "dioxide", "oxygen", "5"].into_iter().zip(0..).collect();
    let config = json!({
        "model_type": "bert", "vocab_size": 5, "hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2,
        "intermediate_size": 8, "hidden_act": "gelu", "hidden_dropout_prob": 0.0, "max_position_embeddings": 16,
        "type_vocab_size": 2, "initializer_range": 0.02, "layer_norm_eps": 1e-12, "pad_token_id": 0,
    });
    let weights = VarMap::new();
    BertModel::load(
        VarBuilder::from_varmap(&weights, DType::F32, &Device::Cpu),
        &serde_json::from_value(config.clone()).unwrap(),
    )
    .unwrap();
    weights.save(folder.path().join("model.safetensors")).unwrap();
    std::fs::create_dir(folder.path().join("1_Pooling")).unwrap();
    let words = json!({ "type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]" });
    for (name, body) in [
        ("config.json", config),
        ("modules.json", json!([{ "type": "sentence_transformers.models.Transformer" }])),
        ("1_Pooling/config.json", json!({ "pooling_mode_mean_tokens": true })),
        ("sentence_bert_config.json", json!({ "max_seq_length": 16 })),
        (
            "tokenizer.json",
            json!({ "version": "1.0", "added_tokens": [], "pre_tokenizer": { "type": "Whitespace" }, "model": words }),
        ),
    ] {
        std::fs::write(folder.path().join(name), body.to_string()).unwrap();
    }
    folder
}

/// Serves `folder` as the model some/tiny. Gives the hub's address, and the paths that it is asked for.
fn hub(folder: &Path) -> (String, Arc<Mutex<Vec<String>>>) {
    let (asked, folder) = (Arc::new(Mutex::new(Vec::new())), folder.to_owned());
    let log = asked.clone();
    let reply = move |request: HttpRequest| {
        log.lock().unwrap().push(request.path().to_owned());
        let file = request
            .path()
            .strip_prefix(&format!("/some/tiny/resolve/{COMMIT}/"))
            .and_then(|name| std::fs::read(folder.join(name)).ok());
        let about = (request.path() == "/api/models/some/tiny/revision/main")
            .then(|| json!({ "sha": COMMIT }).to_string().into_bytes());
        std::future::ready(
            file.or(about).map_or(HttpResponse::NotFound().finish(), |body| HttpResponse::Ok().body(body)),
        )
    };
    let server = HttpServer::new(move || actix_web::App::new().default_service(web::to(reply.clone())))
        .workers(1)
        .bind("127.0.0.1:0")
        .unwrap();
    let address = format!("http://{}", server.addrs()[0]);
    tokio::spawn(server.run());
    (address, asked)
}

#[actix_web::test]
async fn a_model_is_fetched_once_at_one_commit_and_its_vectors_are_kept() {
    let (model, home) = (tiny_model(), tempfile::tempdir().unwrap());
    let (address, asked) = hub(model.path());
    let command = async |arguments: &[&str]| {
        let mut command = peerloom(home.path());
        command.env("HF_ENDPOINT", &address).env("PEERLOOM_CACHE_DIR", "cache").args(arguments);
        tokio::task::spawn_blocking(move || run(&mut command)).await.unwrap()
    };
    let mark =
        ["mark", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/quiz"), "--out", "-", "--model", "some/tiny"];
    assert!(
        command(&["serve", "--bind", "127.0.0.1:0", "--model", "some/tiny"])
            .await
            .unwrap_err()
            .contains("peerloom model fetch some/tiny")
    );
    assert!(command(&["model", "fetch", "../tiny"]).await.unwrap_err().contains("neither a folder nor a model's name"));
    assert!(asked.lock().unwrap().is_empty());
    assert!(command(&["model", "fetch", "some/other"]).await.unwrap_err().contains("check the name"));

    let marks = command(&mark).await.unwrap();
    assert_ne!(marks, command(&mark[..4]).await.unwrap(), "the model has no effect");
    assert!(marks.contains("sum,a2,1,") && marks.contains(",blank,"), "{marks}");
    asked.lock().unwrap().clear();
    assert!(command(&["model", "fetch", "some/tiny"]).await.unwrap().contains(COMMIT));
    // With every vector cached, the weights are not read.
    std::fs::write(home.path().join(format!("cache/models/some/tiny/{COMMIT}/model.safetensors")), "").unwrap();
    assert_eq!(command(&mark).await.unwrap(), marks);
    assert!(asked.lock().unwrap().is_empty());

    std::fs::write(model.path().join("config.json"), r#"{"model_type": "mpnet"}"#).unwrap();
    let other = command(&["model", "fetch", "some/tiny", "--cache-dir", "fresh"]).await.unwrap_err();
    assert!(
        other.contains("only \"bert\" is supported") && !asked.lock().unwrap().concat().contains("safetensors"),
        "{other}"
    );
}

#[actix_web::test]
async fn the_server_embeds_answers_in_the_background_and_shows_progress() {
    let folder = tiny_model();
    let weights = folder.path().join("model.safetensors");
    let world = World::with_model(Model::find(folder.path().to_str().unwrap(), folder.path()).unwrap());
    // The job fails until the weights are back, which leaves the pages waiting.
    std::fs::rename(&weights, folder.path().join("away")).unwrap();
    let (teacher, students) = world.quiz_class(&[["carbon dioxide", "-5"], ["oxygen", ""]]).await;
    teacher.open("/mark").await.says(202, "is reading new answers");
    std::fs::rename(folder.path().join("away"), &weights).unwrap();
    world.wait(600).await;
    for path in ["/mark?q=1", "/mark?q=2"] {
        work_through(teacher.open(path).await, 2, truth).await.says(200, "nothing left to mark");
    }
    world.release(&teacher).await;
    assert_eq!(world.cell(&students[0]).grade, Some(80.0));
}

/// The reference vectors come from the model's ONNX export, run by ONNX Runtime with mean pooling.
#[test]
#[ignore = "downloads 90 MB; .ci/run runs it"]
fn all_minilm_gives_the_reference_vectors() {
    let (name, library) = ("sentence-transformers/all-MiniLM-L6-v2", Path::new(env!("CARGO_TARGET_TMPDIR")));
    run(peerloom(library).args(["model", "fetch", name, "--cache-dir", "."])).unwrap();
    let cases: Vec<Value> = serde_json::from_str(include_str!("../fixtures/all-MiniLM-L6-v2.json")).unwrap();
    let texts: Vec<String> = cases
        .iter()
        .map(|case| case["text"].as_str().unwrap().repeat(case["times"].as_u64().unwrap() as usize))
        .collect();
    let vectors = Model::find(name, library).unwrap().unwrap().encoder().unwrap().embed(&texts).unwrap();
    for (case, vector) in cases.iter().zip(vectors) {
        let expected: Vec<f32> = serde_json::from_value(case["vector"].clone()).unwrap();
        let furthest = vector.iter().zip(&expected).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(vector.len() == 384 && furthest < 1e-4, "{}: {furthest}", case["text"]);
    }
}
