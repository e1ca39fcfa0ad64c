//! Pictures, without the camera's and the editor's notes.

use img_parts::DynImage;
use img_parts::jpeg::markers::{APP0, APP2, APP14, APP15, COM};

use super::Document;

pub(super) fn read(bytes: &[u8]) -> Option<Document> {
    let mut image = DynImage::from_bytes(bytes.to_vec().into()).ok()??;
    let format = match &mut image {
        DynImage::Jpeg(jpeg) => {
            // These three describe the colours.
            let is_note =
                |marker| marker == COM || ((APP0..=APP15).contains(&marker) && ![APP0, APP2, APP14].contains(&marker));
            jpeg.segments_mut().retain(|segment| !is_note(segment.marker()));
            "jpg"
        }
        DynImage::Png(png) => {
            png.chunks_mut().retain(|chunk| ![b"tEXt", b"zTXt", b"iTXt", b"eXIf"].contains(&&chunk.kind()));
            "png"
        }
        _ => return None,
    };
    Some(Document { format: format.to_owned(), text: String::new(), anonymous: image.encoder().bytes().to_vec() })
}
