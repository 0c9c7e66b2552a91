//! The WebAssembly face of [`standings_job`]: JSON in, and JSON or bytes out.

use standings_job::{Job, Question, Reply, Session};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    /// Whoever loads the module defines this globally.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f64);

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

/// A session, and the last file that it wrote.
#[wasm_bindgen]
pub struct Engine {
    session: Session,
    written: Option<Vec<u8>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self { session: Session::new(report_progress), written: None }
    }
}

#[wasm_bindgen]
impl Engine {
    /// An engine with no files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        // Without this, a panic leaves only the word "unreachable" to go by.
        std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
        Self::default()
    }

    /// Adds a file, in place of any of the same name.
    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.session.add_file(name, bytes);
    }

    /// Forgets a file.
    pub fn drop_file(&mut self, name: &str) {
        self.session.drop_file(name);
    }

    /// Answers a question, which has its job under the key `job`. A written file is left for `take_bytes`.
    pub fn ask(&mut self, question: &str) -> Result<String, JsError> {
        let mut question: serde_json::Value = serde_json::from_str(question)?;
        let job: Job =
            serde_json::from_value(question.get_mut("job").map(serde_json::Value::take).unwrap_or_default())?;
        let question: Question = serde_json::from_value(question)?;
        let reply = match self.session.ask(&job, &question) {
            Reply::File(bytes) => {
                self.written = Some(bytes);
                Reply::Answer(serde_json::Value::Null)
            }
            reply => reply,
        };
        Ok(serde_json::to_string(&reply)?)
    }

    /// The file that the last question wrote, if it wrote one.
    pub fn take_bytes(&mut self) -> Option<Vec<u8>> {
        self.written.take()
    }
}
