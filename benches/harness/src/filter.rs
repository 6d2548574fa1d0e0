//! Choosing what to time from the command line.

/// Accepts the names that contain some text, in any letter case.
pub struct Filter {
    text: String,
    refused: Vec<String>,
    accepted_any: bool,
}

impl Filter {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_lowercase(),
            refused: Vec::new(),
            accepted_any: false,
        }
    }

    pub fn accepts(&mut self, name: &str) -> bool {
        let accepted = name.to_lowercase().contains(&self.text);
        self.accepted_any |= accepted;
        if !accepted {
            self.refused.push(name.to_owned());
        }
        accepted
    }

    /// Lists the choices if none was accepted. That is no failure, because `cargo bench FILTER`
    /// gives every benchmark a filter that may be meant for another.
    pub fn finish(self) {
        if !self.accepted_any {
            let choices = self.refused.join("\n  ");
            eprintln!(
                "Nothing has {:?} in its name. The choices:\n  {choices}",
                self.text
            );
        }
    }
}
