//! The `rehearse` command: arguments and printing. Results go to standard output, all else to standard error.

mod build;
mod check;
mod eval;
mod export;
mod gpu_check;
mod grade;
mod installation;
mod report;
mod reproduce;
mod review;
mod serve;
mod train;
mod unpack;

use std::process::ExitCode;

use clap::Parser;

/// Exam practice that marks free-text answers on the student's own device.
#[derive(Parser)]
#[command(name = "rehearse", version)]
enum Command {
    /// Say which questions of a file are ready to practise
    Check(check::Arguments),
    /// Make a practice site from a file of questions
    Build(build::Arguments),
    /// Preview a site
    Serve(serve::Arguments),
    /// Check your marking against the grader's, and suggest marks
    Review(review::Arguments),
    /// Grade the answers in a JSON Lines file
    Grade(grade::Arguments),
    /// Compare the grader with people's marks
    Eval(eval::Arguments),
    /// Measure every figure in the docs on quality
    Report(report::Arguments),
    /// Train a model from a recipe, or adapt one to your marked answers
    Train(train::Arguments),
    /// Turn trained weights into a model that a site can carry
    Export(export::Arguments),
    /// Write a model as plain safetensors, to run it with another engine
    Unpack(unpack::Arguments),
    /// Rerun the systems of the two papers that Rehearse builds on
    Reproduce(reproduce::Arguments),
    /// Check CUDA training against the CPU, and time it
    GpuCheck(gpu_check::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(arguments) => check::run(&arguments),
        Command::Build(arguments) => build::run(&arguments),
        Command::Serve(arguments) => serve::run(&arguments),
        Command::Review(arguments) => review::run(&arguments),
        Command::Grade(arguments) => grade::run(&arguments),
        Command::Eval(arguments) => eval::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Unpack(arguments) => unpack::run(&arguments),
        Command::Reproduce(arguments) => reproduce::run(&arguments),
        Command::GpuCheck(arguments) => gpu_check::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // As when piped into `head`.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("rehearse: {error:#}");
            ExitCode::FAILURE
        }
    }
}
