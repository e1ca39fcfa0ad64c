//! A form with a file that is sent a part at a time, as over a slow line. It blocks its thread.

use std::io::{Read, Write};
use std::net::TcpStream;

use url::Url;

use super::browser::Browser;

const END: &[u8] = b"\r\n--cut-here--\r\n";

pub struct SlowPost(TcpStream);

impl SlowPost {
    /// Sends all that comes before the file's bytes. `file` is its field, its name and its size.
    pub fn begin(browser: &Browser, url: &str, fields: &[(String, String)], file: (&str, &str, usize)) -> Self {
        let (url, (field, name, size)) = (Url::parse(url).unwrap(), file);
        let part = |about: &str| format!("--cut-here\r\nContent-Disposition: form-data; {about}\r\n\r\n");
        let typed = fields.iter().filter(|(name, _)| name != field);
        let mut start: String = typed.map(|(name, value)| part(&format!("name=\"{name}\"")) + value + "\r\n").collect();
        start += &part(&format!("name=\"{field}\"; filename=\"{name}\""));
        let head = [
            format!("POST {} HTTP/1.1", &url[url::Position::BeforePath..]),
            format!("Host: {}\r\nConnection: close", url.authority()),
            format!("Cookie: {}", browser.cookies_for(&url)),
            format!("Content-Length: {}", start.len() + size + END.len()),
            "Content-Type: multipart/form-data; boundary=cut-here".to_owned(),
        ];
        let mut post = Self(TcpStream::connect(("127.0.0.1", url.port().unwrap())).unwrap());
        post.send((head.join("\r\n") + "\r\n\r\n" + &start).as_bytes());
        post
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).unwrap();
    }

    /// Sends the file's last bytes.
    pub fn end(&mut self, bytes: &[u8]) {
        self.send(&[bytes, END].concat());
    }

    /// The status and all that follows it.
    pub fn reply(mut self) -> String {
        let mut reply = String::new();
        self.0.read_to_string(&mut reply).unwrap();
        reply.split_once(' ').unwrap().1.to_owned()
    }
}
