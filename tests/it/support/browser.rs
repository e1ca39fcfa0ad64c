//! Just enough of a browser: cookies, redirects, and forms filled in as a person would.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use cookie::Cookie;
use reqwest::header::{COOKIE, HeaderMap, LOCATION, SET_COOKIE};
use reqwest::{Method, RequestBuilder};
use scraper::{ElementRef, Html, Selector};
use url::Url;

/// Tests have a runtime each, so connections cannot be shared between them.
static HTTP: LazyLock<reqwest::Client> = LazyLock::new(|| client(0));

/// For a benchmark, which has one runtime.
static KEEPING: LazyLock<reqwest::Client> = LazyLock::new(|| client(usize::MAX));

/// Pages of progress that end by themselves.
const PASSING: [&str; 2] = ["This class is large", "The grades are being released"];

fn client(kept: usize) -> reqwest::Client {
    let builder = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(kept);
    builder.redirect(reqwest::redirect::Policy::none()).build().unwrap()
}

#[derive(Clone, Default)]
pub struct Browser {
    /// By path and name.
    cookies: Arc<Mutex<BTreeMap<(String, String), String>>>,
    pub blocks_cookies: bool,
    pub headers: HeaderMap,
    pub keeps_connections: bool,
}

#[derive(Clone)]
pub struct Page {
    pub browser: Browser,
    pub url: Url,
    pub status: u16,
    pub headers: HeaderMap,
    pub html: String,
    pub bytes: Vec<u8>,
}

pub type Form<'a> = &'a [(&'a str, &'a str)];

impl Browser {
    /// One request, with no redirect followed.
    pub async fn send(&self, method: Method, url: &str, form: Form<'_>) -> Page {
        let fill = |request: RequestBuilder| if method == Method::POST { request.form(form) } else { request };
        self.exchange(method.clone(), url, fill).await
    }

    /// A form with a file, as a browser encodes it.
    pub async fn upload(&self, url: &str, form: Form<'_>, (name, bytes): (&str, &[u8])) -> Page {
        let part = |about: String, value: &[u8]| {
            [format!("--cut-here\r\nContent-Disposition: form-data; {about}\r\n\r\n").as_bytes(), value, b"\r\n"]
                .concat()
        };
        let mut body: Vec<u8> =
            form.iter().flat_map(|(name, value)| part(format!("name=\"{name}\""), value.as_bytes())).collect();
        body.extend(
            [part(format!("name=\"file\"; filename=\"{name}\""), bytes), b"--cut-here--\r\n".to_vec()].concat(),
        );
        let fill = |request: RequestBuilder| {
            request.header("content-type", "multipart/form-data; boundary=cut-here").body(body)
        };
        self.exchange(Method::POST, url, fill).await.follow().await
    }

    /// The status, or nothing if the server is not there or dies.
    pub async fn try_post(&self, url: &str, form: &[(String, String)]) -> Option<u16> {
        let request = self.request(Method::POST, &Url::parse(url).unwrap());
        Some(request.form(form).send().await.ok()?.status().as_u16())
    }

    pub fn request(&self, method: Method, url: &Url) -> RequestBuilder {
        let client = if self.keeps_connections { &KEEPING } else { &HTTP };
        client.request(method, url.clone()).header(COOKIE, self.cookies_for(url)).headers(self.headers.clone())
    }

    pub fn cookies_for(&self, url: &Url) -> String {
        let applies = |path: &str| ["/", url.path()].contains(&path) || url.path().starts_with(&format!("{path}/"));
        let jar = self.cookies.lock().unwrap().clone();
        let cookies: Vec<String> = jar
            .iter()
            .filter(|((path, _), _)| applies(path))
            .map(|((_, name), value)| format!("{name}={value}"))
            .collect();
        cookies.join("; ")
    }

    async fn exchange(&self, method: Method, url: &str, fill: impl FnOnce(RequestBuilder) -> RequestBuilder) -> Page {
        let url = Url::parse(url).unwrap();
        let response = fill(self.request(method, &url)).send().await.unwrap();
        for header in response.headers().get_all(SET_COOKIE).iter().filter(|_| !self.blocks_cookies) {
            let cookie = Cookie::parse(header.to_str().unwrap()).unwrap();
            let (key, mut jar) =
                ((cookie.path().unwrap().to_owned(), cookie.name().to_owned()), self.cookies.lock().unwrap());
            if cookie.value().is_empty() {
                jar.remove(&key)
            } else {
                jar.insert(key, cookie.value().to_owned())
            };
        }
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let bytes = response.bytes().await.unwrap().to_vec();
        Page { browser: self.clone(), url, status, headers, html: String::from_utf8_lossy(&bytes).into_owned(), bytes }
    }

    pub async fn get(&self, url: &str) -> Page {
        self.send(Method::GET, url, &[]).await.follow().await
    }

    pub async fn post(&self, url: &str, form: Form<'_>) -> Page {
        self.send(Method::POST, url, form).await.follow().await
    }

    /// The value of the cookie for `path`.
    pub fn cookie(&self, path: &str) -> String {
        self.cookies.lock().unwrap().iter().find(|(key, _)| key.0 == path).unwrap().1.clone()
    }

    pub fn plant_session(&self, path: &str, value: &str) {
        self.plant(path, "session", value);
    }

    pub fn plant(&self, path: &str, name: &str, value: &str) {
        self.cookies.lock().unwrap().insert((path.to_owned(), name.to_owned()), value.to_owned());
    }
}

fn select(css: &str) -> Selector {
    Selector::parse(css).unwrap()
}

fn words(element: ElementRef) -> String {
    element.text().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What a browser would send for a form that nobody has touched.
fn filled(form: ElementRef) -> Vec<(String, String)> {
    let field = |control: ElementRef| {
        let value = match (control.value().name(), control.attr("type")) {
            ("textarea", _) => control.text().collect(),
            ("select", _) => {
                let option =
                    control.select(&select("[selected]")).next().or(control.select(&select("option")).next())?;
                option.attr("value").map_or_else(|| words(option), String::from)
            }
            (_, Some("radio" | "checkbox")) => {
                control.attr("checked").map(|_| control.attr("value").unwrap_or("on").to_owned())?
            }
            _ => control.attr("value").unwrap_or_default().to_owned(),
        };
        Some((control.attr("name")?.to_owned(), value))
    };
    form.select(&select("input, textarea, select")).filter_map(field).collect()
}

impl Page {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn location(&self) -> Option<Url> {
        self.headers.contains_key(LOCATION).then(|| self.url.join(self.header("location")).unwrap())
    }

    /// Follows redirects, and the stand-in's forms that post themselves.
    pub async fn follow(mut self) -> Self {
        loop {
            self = match self.location() {
                Some(next) => self.browser.send(Method::GET, next.as_str(), &[]).await,
                // On a busy machine, even a small class can take long enough for a page of progress.
                None if self.status == 202 && PASSING.iter().any(|words| self.html.contains(words)) => {
                    tokio::time::sleep(std::time::Duration::from_millis(20)).await;
                    self.browser.send(Method::GET, self.url.as_str(), &[]).await
                }
                None if self.html.contains("document.forms[0].submit()") => self.submit("form", &[]).await,
                None => return self,
            };
        }
    }

    /// Sends the form of the first button whose text starts with `button`, with `changes` made to its fields.
    pub async fn press(&self, button: &str, changes: Form<'_>) -> Page {
        self.submit(button, changes).await.follow().await
    }

    pub async fn submit(&self, button: &str, changes: Form<'_>) -> Page {
        let (url, fields) = self.form(button, changes);
        self.browser.exchange(Method::POST, &url, |request| request.form(&fields)).await
    }

    /// Where that button sends its form, and what.
    pub fn form(&self, button: &str, changes: Form<'_>) -> (String, Vec<(String, String)>) {
        let (action, mut fields) = {
            let document = Html::parse_document(&self.html);
            let pressed = document
                .select(&select("button:not([disabled]):not([aria-hidden])"))
                .find(|found| words(*found).starts_with(button));
            let form = match pressed {
                Some(pressed) => {
                    pressed.ancestors().filter_map(ElementRef::wrap).find(|parent| parent.value().name() == "form")
                }
                None => document.select(&select("form")).next().filter(|_| button == "form"),
            };
            let form = form.unwrap_or_else(|| panic!("no button \"{button}\" in: {}", self.text()));
            let mut fields = filled(form);
            fields.extend(pressed.and_then(|pressed| {
                Some((pressed.attr("name")?.to_owned(), pressed.attr("value").unwrap_or_default().to_owned()))
            }));
            (pressed.and_then(|pressed| pressed.attr("formaction")).or(form.attr("action")).unwrap().to_owned(), fields)
        };
        // An empty change unticks a box.
        fields.retain(|(name, _)| changes.iter().all(|change| change.0 != name));
        let changes = changes.iter().copied().filter(|change| !change.1.is_empty());
        fields.extend(changes.map(|(name, value)| (name.to_owned(), value.to_owned())));
        (self.url.join(&action).unwrap().into(), fields)
    }

    /// Sends a file to a page of the same activity.
    pub async fn upload(&self, path: &str, name: &str, bytes: &[u8]) -> Page {
        self.browser.upload(&(self.base() + path), &[("token", &self.field("token"))], (name, bytes)).await
    }

    pub fn link(&self, text: &str) -> String {
        let document = Html::parse_document(&self.html);
        let link = document.select(&select("a")).find(|link| words(*link).starts_with(text));
        self.url
            .join(link.unwrap_or_else(|| panic!("no link \"{text}\" in: {}", self.text())).attr("href").unwrap())
            .unwrap()
            .into()
    }

    pub async fn click(&self, text: &str) -> Page {
        self.browser.get(&self.link(text)).await
    }

    /// The activity's own address.
    pub fn base(&self) -> String {
        self.url.as_str().split('?').next().unwrap().split('/').take(5).collect::<Vec<_>>().join("/")
    }

    /// Another page of the same activity.
    pub async fn open(&self, path: &str) -> Page {
        self.browser.get(&(self.base() + path)).await
    }

    pub fn texts(&self, css: &str) -> Vec<String> {
        Html::parse_document(&self.html).select(&select(css)).map(words).collect()
    }

    pub fn text(&self) -> String {
        self.texts("body").concat()
    }

    pub fn field(&self, name: &str) -> String {
        let document = Html::parse_document(&self.html);
        document
            .select(&select("form"))
            .flat_map(filled)
            .find(|field| field.0 == name)
            .map(|field| field.1)
            .unwrap_or_default()
    }

    /// The table row that starts with `name`.
    pub fn row(&self, name: &str) -> String {
        self.texts("tbody tr")
            .into_iter()
            .find(|row| row.starts_with(name))
            .unwrap_or_else(|| panic!("no row \"{name}\" in: {}", self.text()))
    }

    /// One attribute of each element that `css` finds.
    pub fn attributes(&self, css: &str, name: &str) -> Vec<String> {
        let document = Html::parse_document(&self.html);
        document.select(&select(css)).filter_map(|element| element.attr(name)).map(String::from).collect()
    }

    /// The texts that `css` finds within the table row that has `name`. Empty without such a row.
    pub fn in_row(&self, name: &str, css: &str) -> Vec<String> {
        let document = Html::parse_document(&self.html);
        let row = document.select(&select("tbody tr")).find(|row| words(*row).starts_with(name));
        row.map(|row| row.select(&select(css)).map(words).collect()).unwrap_or_default()
    }

    #[track_caller]
    pub fn says(&self, status: u16, text: &str) -> &Self {
        assert!(
            self.status == status && self.text().contains(text),
            "wanted {status} \"{text}\", got {}: {}",
            self.status,
            self.text()
        );
        self
    }
}
