//! An illustrated essay of any size.

use pdf_extract::{Document, Object, Stream, dictionary};
use rand::{RngExt, SeedableRng};

const PHOTO: &[u8] = include_bytes!("../../fixtures/documents/photo.jpg");

/// Each page has 400 words and a picture of 1 MB, which is noise and so cannot be compressed.
pub fn essay(pages: usize) -> Vec<u8> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(pages as u64);
    let mut file = Document::with_version("1.5");
    let tree = file.new_object_id();
    let font = file.add_object(dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" });
    let mut page = |_| {
        // No marker starts without 255, so the noise is read as a part of the photo.
        let (photo, end) = PHOTO.split_at(PHOTO.len() - 2);
        let noise: Vec<u8> = (0..1_000_000).map(|_| rng.random_range(0..255)).collect();
        let about = dictionary! { "Type" => "XObject", "Subtype" => "Image", "Filter" => "DCTDecode" };
        let picture = file.add_object(Stream::new(about, [photo, &noise, end].concat()));
        let lines = "(Wolves keep the elk moving so the willows grow back ) Tj T* ".repeat(40);
        let contents = Stream::new(dictionary! {}, format!("BT /F 11 Tf 14 TL 70 770 Td {lines} ET").into_bytes());
        let contents = file.add_object(contents);
        let resources =
            dictionary! { "Font" => dictionary! { "F" => font }, "XObject" => dictionary! { "P" => picture } };
        let size: Vec<Object> = [0, 0, 595, 842].map(Object::from).into();
        Object::from(file.add_object(dictionary! {
            "Type" => "Page", "Parent" => tree, "MediaBox" => size, "Resources" => resources, "Contents" => contents,
        }))
    };
    let kids: Vec<Object> = (0..pages).map(&mut page).collect();
    file.set_object(tree, dictionary! { "Type" => "Pages", "Kids" => kids, "Count" => pages as i64 });
    let root = file.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    let about = file.add_object(dictionary! { "Author" => Object::string_literal("Ada Author") });
    file.trailer.set("Root", root);
    file.trailer.set("Info", about);
    let mut bytes = Vec::new();
    file.save_to(&mut bytes).unwrap();
    bytes
}
