//! `acec query`

use std::io::{self, Write};

use acec_reasoner::{
    Answer, Change, Cost, Counters, Diagnostic, Error, KnowledgeBase, Question, Status,
};
use serde::Serialize;

use crate::console::{Console, Ending};
use crate::knowledge::{Inputs, Loaded};
use crate::reply::{self, Reply};
use crate::{batch, spreadsheet, stats};

#[derive(clap::Args)]
pub struct Arguments {
    /// A question to answer after those in the files
    #[arg(short, long = "question", value_name = "QUESTION")]
    questions: Vec<String>,
    /// Give the proof of each answer, or say why there is none
    #[arg(long)]
    why: bool,
    /// Give the work counters and the costliest sentences
    #[arg(long)]
    stats: bool,
    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Reply to each line of JSON on standard input with a line of JSON
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Default, Serialize)]
struct Body {
    answers: Vec<Asked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counters: Option<Counters>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Vec<Cost>>,
}

/// A question, and what came of it.
#[derive(Serialize)]
struct Asked {
    question: String,
    status: Status,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Answered(Box<Answer>),
    Failed { diagnostics: Vec<Diagnostic> },
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    if arguments.batch {
        return serve(&arguments, console);
    }
    if arguments.why && arguments.format == Format::Csv {
        return Err(Error::usage("CSV has no place for the proofs of `--why`").into());
    }
    let reply = Reply::of(|reply| {
        let mut loaded = arguments
            .inputs
            .clone()
            .or_project()?
            .load(&console.progress(), reply)?;
        let answered = answer_all(&mut loaded, &arguments.questions, &arguments, reply);
        // Freeing a large model takes time, and the process is about to end.
        std::mem::forget(loaded);
        answered
    });
    let status = match arguments.format {
        Format::Text => reply.print(reply::Format::Text, console, write_text)?,
        Format::Csv => reply.print(reply::Format::Text, console, write_csv)?,
        Format::Json => reply.print(reply::Format::Json, console, write_text)?,
    };
    Ok(reply
        .body
        .answers
        .iter()
        .fold(status, |status, asked| status.and(asked.status)))
}

/// Each request starts from the command's own files and lexicons.
fn serve(arguments: &Arguments, console: &mut Console) -> Ending {
    let mut start = Reply::<()>::of(|_| Ok(()));
    let base = arguments
        .inputs
        .load(&console.progress(), &mut start)?
        .knowledge;
    console.report(&start.diagnostics);
    batch::serve(console, |request, reply| {
        let mut knowledge = base.clone();
        let documents = request.lexicon.into_iter().chain([request.text]);
        let report = knowledge.change(documents.fold(Change::new(), Change::add_document))?;
        reply.note(start.status.and(report.status()), report.diagnostics());
        let mut loaded = Loaded {
            knowledge,
            blocks: report.blocks().to_vec(),
        };
        answer_all(
            &mut loaded,
            &[request.questions, arguments.questions.clone()].concat(),
            arguments,
            reply,
        )
    })
}

fn answer_all(
    loaded: &mut Loaded,
    questions: &[String],
    arguments: &Arguments,
    reply: &mut Reply<Body>,
) -> Result<(), Error> {
    let Loaded { knowledge, blocks } = loaded;
    let answers = &mut reply.body.answers;
    for question in blocks.iter().flat_map(|&block| knowledge.questions(block)) {
        answers.push(ask(knowledge, &question, arguments.why));
    }
    for text in questions {
        match knowledge.read_questions(text) {
            Ok(read) => answers.extend(
                read.iter()
                    .map(|question| ask(knowledge, question, arguments.why)),
            ),
            Err(error) => answers.push(Asked::new(text, Err(error))),
        }
    }
    if answers.is_empty() {
        let report = knowledge.check()?;
        reply.note(report.status(), report.diagnostics());
    }
    if arguments.stats {
        let answers = || reply.body.answers.iter().filter_map(Asked::answer);
        let (mut counters, mut costs) = (knowledge.counters(), knowledge.costs(answers()));
        answers().for_each(|answer| counters += answer.counters());
        costs.truncate(stats::COSTLIEST);
        (reply.body.counters, reply.body.costs) = (Some(counters), Some(costs));
    }
    Ok(())
}

fn ask(knowledge: &KnowledgeBase, question: &Question, why: bool) -> Asked {
    let answer = if why {
        knowledge.answer_with_reasons(question)
    } else {
        knowledge.answer(question)
    };
    Asked::new(question.text(), answer)
}

impl Asked {
    fn new(question: &str, result: Result<Answer, Error>) -> Self {
        let (status, outcome) = match result {
            Ok(answer) => (Status::Accepted, Outcome::Answered(Box::new(answer))),
            Err(error) => (
                error.status(),
                Outcome::Failed {
                    diagnostics: error.diagnostics().to_vec(),
                },
            ),
        };
        Self {
            question: question.to_owned(),
            status,
            outcome,
        }
    }

    fn answer(&self) -> Option<&Answer> {
        match &self.outcome {
            Outcome::Answered(answer) => Some(answer),
            Outcome::Failed { .. } => None,
        }
    }

    fn diagnostics(&self) -> &[Diagnostic] {
        match &self.outcome {
            Outcome::Answered(answer) => answer.diagnostics(),
            Outcome::Failed { diagnostics } => diagnostics,
        }
    }
}

fn write_text(body: &Body, console: &mut Console) -> io::Result<()> {
    let mut separator = "";
    for asked in &body.answers {
        if let Some(answer) = asked.answer() {
            write!(console, "{}", std::mem::replace(&mut separator, "\n"))?;
            // One answer needs no heading.
            if body.answers.len() > 1 {
                writeln!(console, "> {}", asked.question)?;
            }
            write_answer(answer, console)?;
        }
        console.report(asked.diagnostics());
    }
    write_stats(body, console);
    Ok(())
}

pub fn write_answer(answer: &Answer, console: &mut Console) -> io::Result<()> {
    writeln!(console, "{answer}")?;
    answer
        .reasons()
        .iter()
        .try_for_each(|reason| writeln!(console, "\n{reason}"))
}

fn write_csv(body: &Body, console: &mut Console) -> io::Result<()> {
    body.answers
        .iter()
        .for_each(|asked| console.report(asked.diagnostics()));
    let answers = body
        .answers
        .iter()
        .filter_map(|asked| Some((asked.question.as_str(), asked.answer()?)));
    spreadsheet::write(&answers.collect::<Vec<_>>(), &mut *console)?;
    write_stats(body, console);
    Ok(())
}

fn write_stats(body: &Body, console: &mut Console) {
    if let (Some(counters), Some(costs)) = (&body.counters, &body.costs) {
        stats::print(counters, costs, console);
    }
}
