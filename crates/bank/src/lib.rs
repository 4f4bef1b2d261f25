//! Questions, key points and marked answers, and the files they come in.

#[cfg(feature = "import")]
mod course;
#[cfg(feature = "import")]
mod draft;
#[cfg(feature = "import")]
pub mod export;
#[cfg(feature = "import")]
pub mod import;
mod judgement;
pub mod language;
#[cfg(feature = "import")]
mod marked;
mod model_answer;
mod question;
mod responses;
#[cfg(feature = "import")]
pub mod review_export;
pub mod text;

#[cfg(feature = "import")]
pub use course::Course;
#[cfg(feature = "import")]
pub use draft::{Draft, Warning};
pub use judgement::{Status, Verdict};
#[cfg(feature = "import")]
pub use marked::MarkedAnswer;
pub use model_answer::{KeyPoint, ModelAnswer, round_points};
pub use question::{Adaptation, Bank, Choice, Exemplar, Flaw, Question, Solution, WrongAnswer};
pub use responses::{Response, Responses, Skipped};
