//! From the model's reading of an answer to a grade: points, verdict, evidence and doubt.
//!
//! [`Grader`] is the way in. It sees the model only through [`Reader`].

mod adaptation;
pub mod agreement;
pub mod alignment;
mod calibration;
mod evidence;
mod exact;
mod findings;
mod function_words;
mod grade;
mod grader;
mod legibility;
pub mod plan;
mod reader;
mod respelling;
pub mod review;
mod scoring;
mod second_try;

pub use adaptation::Examples;
pub use calibration::{Calibration, sigmoid, softmax};
pub use exact::grade_exactly;
pub use findings::Findings;
pub use function_words::is_function_word;
pub use grade::{Doubt, Grade, KeyPointGrade, Mark, Segment};
pub use grader::{Assessment, GradeError, Grader, check_length};
pub use reader::{Logits, Pass, Reader, Reading, Token};
pub use second_try::SecondTry;
