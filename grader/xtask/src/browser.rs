//! Headless Chromium, driven through its DevTools protocol on a pair of pipes. Unix only.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

const NAMES: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
];

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    sent: u64,
    tab: Option<String>,
    loaded: bool,
    /// Every uncaught exception, console error and blocked or failed request so far.
    pub errors: Vec<String>,
    _profile: TempDir,
}

impl Browser {
    /// Starts Chromium, or says that the test is skipped because it is not on `PATH`.
    pub fn start() -> Option<Browser> {
        let path = env::var_os("PATH").unwrap_or_default();
        let mut places =
            env::split_paths(&path).flat_map(|folder| NAMES.map(|name| folder.join(name)));
        let Some(program) = places.find(|place| place.is_file()) else {
            crate::skip::skip("Chromium is not on PATH");
            return None;
        };
        let profile = TempDir::new().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium reads commands from descriptor 3 and answers on 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#])
            .arg(program)
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            for message in answers.split(0).map_while(Result::ok) {
                let _ = sender.send(serde_json::from_slice(&message).unwrap());
            }
        });
        let errors = Vec::new();
        let mut browser = Browser {
            process,
            messages,
            sent: 0,
            tab: None,
            loaded: false,
            errors,
            _profile: profile,
        };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        let tab = browser.call("Target.attachToTarget", attach);
        browser.tab = tab["sessionId"].as_str().map(String::from);
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    /// Loads a page from a file.
    pub fn open(&mut self, file: &Path) {
        // By way of a blank page, since going to the page that is open only loads it again.
        for url in ["about:blank".into(), format!("file://{}", file.display())] {
            self.loaded = false;
            let outcome = self.call("Page.navigate", json!({ "url": url }));
            assert!(outcome["errorText"].is_null(), "cannot open {url}: {outcome}");
            while !self.loaded {
                self.receive();
            }
        }
    }

    /// Presses the browser's Back button, for a page that is then loaded again.
    pub fn back(&mut self) {
        self.loaded = false;
        let history = self.call("Page.getNavigationHistory", json!({}));
        // Past the blank page that `open` went by.
        let page = &history["entries"][history["currentIndex"].as_u64().unwrap() as usize - 2];
        self.call("Page.navigateToHistoryEntry", json!({"entryId": page["id"]}));
        while !self.loaded {
            self.receive();
        }
    }

    /// Sets the window's size in CSS pixels, and the colour scheme: "light" or "dark".
    pub fn emulate(&mut self, width: u32, height: u32, scheme: &str) {
        let device = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600});
        self.call("Emulation.setDeviceMetricsOverride", device);
        let feature = json!({"name": "prefers-color-scheme", "value": scheme});
        self.call("Emulation.setEmulatedMedia", json!({"features": [feature]}));
    }

    /// The value of a JavaScript expression. A promise is waited for.
    pub fn eval(&mut self, expression: &str) -> Value {
        let request =
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut outcome = self.call("Runtime.evaluate", request);
        assert!(outcome["exceptionDetails"].is_null(), "{expression} threw: {outcome}");
        outcome["result"]["value"].take()
    }

    /// The visible text of the first element that matches a CSS selector.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({}).innerText", json!(selector)));
        text.as_str().unwrap().into()
    }

    /// Clicks with the mouse, in the middle of the first element that matches a CSS selector.
    pub fn click(&mut self, selector: &str) {
        let middle = self.eval(&format!(
            "{{ const target = document.querySelector({});
                target.scrollIntoView({{block: 'center'}});
                const box = target.getBoundingClientRect();
                [box.x + box.width / 2, box.y + box.height / 2] }}",
            json!(selector)
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Presses a key, named as in `KeyboardEvent.key`: "b", " ", "ArrowRight".
    pub fn press(&mut self, key: &str) {
        let text = if key.chars().count() == 1 { key } else { "" };
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key, "text": text}));
        }
    }

    /// Calls any DevTools method, and gives its result.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let mut request = json!({"id": self.sent, "method": method, "params": params});
        if let Some(tab) = &self.tab {
            request["sessionId"] = json!(tab);
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.sent {
                assert!(message["error"].is_null(), "{method} failed: {message}");
                return message["result"].take();
            }
        }
    }

    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).expect("Chromium stopped answering");
        let params = &message["params"];
        let is_error = match message["method"].as_str() {
            Some("Runtime.exceptionThrown") => true,
            Some("Runtime.consoleAPICalled") => params["type"] == "error",
            Some("Log.entryAdded") => params["entry"]["level"] == "error",
            _ => false,
        };
        if is_error {
            self.errors.push(params.to_string());
        }
        self.loaded |= message["method"] == "Page.loadEventFired";
        message
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium closes, helpers and all, when its command pipe does. Its answer pipe then ends.
        drop(self.process.stdin.take());
        while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
