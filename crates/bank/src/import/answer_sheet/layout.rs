//! What the columns of a sheet of answers hold, from their headings.

use std::collections::{BTreeMap, HashMap};

use crate::import::columns::plain_name;
use crate::import::rich_text::plain;
use crate::import::table::Row;
use crate::import::{Column, number};
use crate::{Question, pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Answer,
    Mark,
    Question,
    Id,
    Context,
    ModelAnswer,
    Maximum,
    /// Tells students apart, to join two reports. It is used for nothing else.
    Student,
}

/// The columns of one question, or in a sheet with one answer a row, of all.
#[derive(Default)]
pub struct Group {
    pub columns: Vec<(Role, usize)>,
    /// The maximum in a heading such as "Q. 1 /2.00".
    pub out_of: Option<f64>,
    /// The bank's question that a heading quotes.
    pub quoted: Option<usize>,
}

/// Groups by their question's number; `None` holds the unnumbered columns.
pub type Layout = BTreeMap<Option<usize>, Group>;

impl Group {
    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns.iter().find(|(found, _)| *found == role).map(|(_, column)| *column)
    }

    pub fn cells<'a>(&'a self, role: Role, row: &'a Row) -> impl Iterator<Item = &'a str> {
        self.columns
            .iter()
            .filter(move |(found, _)| *found == role)
            .map(|(_, column)| row.cell(*column))
            .filter(|cell| !matches!(*cell, "" | "-"))
    }
}

fn role(heading: &str) -> Option<Role> {
    let name = plain_name(heading.split('/').next().unwrap_or_default());
    let is = |names: &str| names.split(' ').any(|known| name == known || name.strip_suffix('s') == Some(known));
    match Column::named(heading) {
        _ if is(
            "answer response studentanswer studentsanswer studentresponse antwort antworten schuelerantwort studierendenantwort abgabe",
        ) =>
        {
            Some(Role::Answer)
        }
        _ if is("mark score point grade pts punkte punktzahl bewertung note erreichtepunkte")
            || pattern!(r"^[QF]\.? ?\d+ ?/").is_match(heading) =>
        {
            Some(Role::Mark)
        }
        _ if is(
            "name student firstname surname lastname email emailaddress username vorname nachname emailadresse anmeldename started startedon begonnen begonnenam",
        ) =>
        {
            Some(Role::Student)
        }
        Some(Column::Question) => Some(Role::Question),
        Some(Column::Id) => Some(Role::Id),
        Some(Column::Context) => Some(Role::Context),
        Some(Column::Answer) => Some(Role::ModelAnswer),
        Some(Column::Points) => Some(Role::Maximum),
        _ => None,
    }
}

pub fn layout(header: &Row, bank: &Bank) -> Layout {
    let mut layout = Layout::new();
    let mut last_quoted = None;
    for (column, heading) in header.cells.iter().map(|heading| heading.trim()).enumerate() {
        let quoted = bank.by_text.get(&wording(heading)).copied();
        let Some(role) = quoted.map(|_| Role::Answer).or_else(|| role(heading)) else { continue };
        last_quoted = quoted.map(|question| question + 1).or(last_quoted);
        let numbered =
            pattern!(r"^[^\d(/]*(\d+)\s*(?:$|[/(])").captures(heading).and_then(|found| found[1].parse().ok());
        let group = layout.entry(if role == Role::Student { None } else { last_quoted.or(numbered) }).or_default();
        group.columns.push((role, column));
        group.quoted = quoted.or(group.quoted);
        if role == Role::Mark {
            group.out_of = heading.split_once('/').and_then(|(_, maximum)| number(maximum));
        }
    }
    layout
}

pub fn has(layout: &Layout, role: Role) -> bool {
    layout.values().any(|group| group.column(role).is_some())
}

/// A question's letters and digits, which survive an export's changes of markup and spacing.
pub fn wording(text: &str) -> String {
    plain(text).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub struct Bank<'a> {
    pub questions: &'a [Question],
    pub by_text: HashMap<String, usize>,
}
