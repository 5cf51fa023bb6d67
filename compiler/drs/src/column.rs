//! What stands between the braces of a template: a column's name, and what is declared of it.

/// `{{teams}}`, `{{code as id}}` or `{{teams as optional list of ids split at ;}}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Column {
    pub name: String,
    /// With none, each cell's spelling shows its sort.
    pub sort: Option<ColumnSort>,
    pub list: Option<Separators>,
    /// Whether a table may lack the column.
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnSort {
    Id,
    YesOrNo,
    Number,
    /// A bare 20 is 20%.
    Percentage,
    Date,
    /// `{{this row}}`, which is no column of the table.
    Row,
}

/// What stands between the members of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Separators {
    Usual,
    AnyOf(Vec<char>),
}

impl Column {
    /// Words after "as" that declare nothing are part of the name, as in `{{known as of}}`.
    pub fn parse(written: &str) -> Self {
        let written = written.trim();
        let named = |name: &str, column| Self {
            name: name.trim().to_owned(),
            ..column
        };
        let declared = written
            .rsplit_once(" as ")
            .and_then(|(name, words)| Some(named(name, Self::declared_by(words)?)));
        declared.unwrap_or_else(|| {
            let sort = (written.eq_ignore_ascii_case("this row")).then_some(ColumnSort::Row);
            Self {
                sort,
                ..named(written, Self::default())
            }
        })
    }

    fn declared_by(words: &str) -> Option<Self> {
        let (words, separators) = match words.split_once(" split at ") {
            Some((words, marks)) => (words, Some(Separators::named(marks.trim()))),
            None => (words, None),
        };
        let words = words.to_lowercase();
        let mut words = words.split_whitespace().peekable();
        words.next_if(|it| matches!(*it, "a" | "an"));
        let is_optional = words.next_if_eq(&"optional").is_some();
        let list = match words.next_if_eq(&"list") {
            Some(_) => Some(separators.unwrap_or(Separators::Usual)),
            None if separators.is_some() => return None,
            None => None,
        };
        if list.is_some() && words.peek().is_some() {
            words.next_if_eq(&"of")?;
            words.peek()?;
        }
        let sort = match words.next() {
            Some("id" | "ids") => Some(ColumnSort::Id),
            Some("yes/no") => Some(ColumnSort::YesOrNo),
            Some("number" | "numbers") => Some(ColumnSort::Number),
            Some("percentage" | "percentages" | "percent") => Some(ColumnSort::Percentage),
            Some("date" | "dates") => Some(ColumnSort::Date),
            Some(_) => return None,
            None => None,
        };
        let column = Self {
            name: String::new(),
            sort,
            list,
            is_optional,
        };
        (words.next().is_none() && column.is_declared()).then_some(column)
    }

    pub fn is_declared(&self) -> bool {
        self.sort.is_some() || self.list.is_some() || self.is_optional
    }

    /// Whether each cell is a name just as it is written.
    pub fn is_exact(&self) -> bool {
        matches!(self.sort, Some(ColumnSort::Id | ColumnSort::Row))
    }

    /// What stands between each pair of braces in a word such as `{{a}}-{{b}}`.
    pub fn written_in(pattern: &str) -> impl Iterator<Item = &str> {
        let opened = pattern.split("{{").skip(1);
        opened.filter_map(|it| Some(it.split_once("}}")?.0))
    }
}

impl Separators {
    fn named(marks: &str) -> Self {
        Self::AnyOf(match marks {
            "space" | "spaces" => vec![' ', '\t', '\n'],
            "lines" => vec!['\n'],
            marks => marks.chars().filter(|it| *it != ' ').collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declaration_follows_the_last_as() {
        let wanted = Column {
            name: "known as".to_owned(),
            sort: Some(ColumnSort::Id),
            list: Some(Separators::AnyOf(vec![',', ';'])),
            is_optional: true,
        };
        let written = " known as as an optional list of IDs split at , ; ";
        assert_eq!(Column::parse(written), wanted);
    }

    #[test]
    fn other_words_are_part_of_the_name() {
        for name in [
            "balance as of date",
            "id",
            "x as list of",
            "x as a",
            "x as id split at ,",
            "\"Save as list\"",
        ] {
            let column = Column::parse(name);
            assert_eq!((&*column.name, column.is_declared()), (name, false));
        }
    }
}
