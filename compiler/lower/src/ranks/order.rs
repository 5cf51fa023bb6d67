//! Which sentences a citation means, and which sentences outrank which.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use acec_drs::{Cited, Place, Relation};
use acec_stdlib::messages::{LIMIT, NO_SUCH_CLAUSE, RANK_CYCLE, REPEATED_LABEL};

use crate::problem::{Problem, Site};
use crate::unit::{Clause, Unit};

/// How many pairs of sentences may be ranked, directly or through others.
const MAX_RANKED_PAIRS: usize = 1_000_000;

/// The site of a whole sentence.
pub(super) fn sentence(site: Site) -> Site {
    site.origin().into()
}

/// A citation that ranks each of some sentences below each of others.
pub(super) struct Step {
    pub citing: Site,
    pub lower: Vec<Site>,
    pub higher: Vec<Site>,
}

#[derive(Default)]
pub(super) struct Order {
    /// Those that the author wrote with labels.
    pub steps: Vec<Step>,
    /// The sentences before and with "however".
    contrasts: BTreeSet<(Site, Site)>,
    /// For each sentence, all that outrank it.
    higher: BTreeMap<Site, BTreeSet<Site>>,
    /// For each sentence that says where clauses apply, the sentences of those clauses.
    pub limited: BTreeMap<Site, Vec<Site>>,
}

impl Order {
    pub fn of(units: &[&Unit]) -> Result<Self, Vec<Problem>> {
        let labels = Labels::of(units);
        let (mut order, mut problems, mut loose) = (Self::default(), Vec::new(), Vec::new());
        for (&citing, clause) in labels.clauses.iter().filter(|it| it.1.stands) {
            let (mut lower, mut higher) = (Vec::new(), Vec::new());
            for rank in &clause.ranking.ranks {
                let cited = labels
                    .resolve(&rank.cited, citing)
                    .unwrap_or_else(|problem| {
                        problems.push(problem);
                        Vec::new()
                    });
                if rank.cited == Cited::Previous && rank.relation == Relation::Overrides {
                    order.contrasts.extend(cited.iter().map(|it| (*it, citing)));
                }
                let mut step = |lower, higher| {
                    order.steps.push(Step {
                        citing,
                        lower,
                        higher,
                    })
                };
                match rank.relation {
                    Relation::YieldsTo if is_loose(&rank.cited) => {
                        loose.extend(cited.into_iter().map(|it| (citing, it)))
                    }
                    Relation::Overrides if is_loose(&rank.cited) => {
                        loose.extend(cited.into_iter().map(|it| (it, citing)))
                    }
                    Relation::YieldsTo => step(vec![citing], cited),
                    Relation::Overrides => step(cited, vec![citing]),
                    Relation::Higher => higher.extend(cited),
                    Relation::Lower => lower.extend(cited),
                    Relation::Excludes | Relation::Includes => {
                        order.limited.entry(citing).or_default().extend(cited)
                    }
                }
            }
            if clause.ranking.has(Relation::Higher) {
                // "Clause 4(b) overrides section 4" is not said of 4(b) itself.
                if lower.len() > higher.len() {
                    lower.retain(|it| !higher.contains(it));
                } else if higher.len() > lower.len() {
                    higher.retain(|it| !lower.contains(it));
                }
                order.steps.push(Step {
                    citing,
                    lower,
                    higher,
                });
            }
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        order.close(&loose).map_err(|it| vec![it])?;
        Ok(order)
    }

    pub fn outranks(&self, higher: Site, lower: Site) -> bool {
        let above = self.higher.get(&sentence(lower));
        above.is_some_and(|it| it.contains(&sentence(higher)))
    }

    pub fn is_outranked(&self, site: Site) -> bool {
        self.higher.contains_key(&sentence(site))
    }

    /// Whether only "however" sets one sentence above the other.
    pub fn is_contrast(&self, higher: Site, lower: Site) -> bool {
        let (higher, lower) = (sentence(higher), sentence(lower));
        self.contrasts.contains(&(lower, higher))
            && !self
                .steps
                .iter()
                .any(|it| it.higher.contains(&higher) && it.lower.contains(&lower))
    }

    /// `loose` are lower and higher sentences that cite no label. A rank by label beats theirs.
    fn close(&mut self, loose: &[(Site, Site)]) -> Result<(), Problem> {
        let mut edges = Edges::new();
        for step in &self.steps {
            for lower in &step.lower {
                let higher = step.higher.iter().map(|it| (*it, step.citing));
                edges.entry(*lower).or_default().extend(higher);
            }
        }
        for &(lower, higher) in loose {
            if !reached(&edges, higher).contains_key(&lower) {
                edges.entry(lower).or_default().push((higher, higher));
            }
        }
        let mut pairs = 0;
        for &lowest in edges.keys() {
            let reached = reached(&edges, lowest);
            if reached.contains_key(&lowest) {
                let back = std::iter::successors(Some(reached[&lowest]), |it| {
                    (it.0 != lowest).then(|| reached[&it.0])
                });
                return Err(cycle(back.map(|it| it.1).collect()));
            }
            pairs += reached.len();
            if pairs > MAX_RANKED_PAIRS {
                let problem = Problem::new(LIMIT, lowest, "too many sentences are ranked");
                return Err(problem.help("cite only the clauses that conflict"));
            }
            self.higher.insert(lowest, reached.into_keys().collect());
        }
        Ok(())
    }
}

fn is_loose(cited: &Cited) -> bool {
    matches!(cited, Cited::Previous | Cited::Others | Cited::Earlier)
}

/// From each sentence to those just above it, each with the sentence that says so.
type Edges = BTreeMap<Site, Vec<(Site, Site)>>;

/// Each sentence above one, with the sentence just below it and the sentence that says so.
fn reached(edges: &Edges, start: Site) -> BTreeMap<Site, (Site, Site)> {
    let (mut pending, mut reached) = (VecDeque::from([start]), BTreeMap::new());
    while let Some(lower) = pending.pop_front() {
        for &(higher, citing) in edges.get(&lower).into_iter().flatten() {
            reached.entry(higher).or_insert_with(|| {
                pending.push_back(higher);
                (lower, citing)
            });
        }
    }
    reached
}

/// The error for a cycle, from the sentences that make its steps.
pub(super) fn cycle(citing: BTreeSet<Site>) -> Problem {
    let first = citing.first().copied().unwrap_or_default();
    let message = match citing.len() {
        1 => "this makes a clause give way to itself",
        _ => "these clauses give way to each other in a circle",
    };
    let mut problem = Problem::new(RANK_CYCLE, first, message)
        .help("decide which clause wins, and remove the words that say otherwise");
    let label = |site: &Site| (*site, "this is a step of the circle".to_owned());
    problem.labels = citing.iter().skip(1).map(label).collect();
    problem
}

/// `12A`, `1` and `b` for `12A(1)(b)`.
pub(super) fn path(label: &str) -> Vec<&str> {
    let parts = label.split(|c: char| !c.is_alphanumeric());
    parts.filter(|it| !it.is_empty()).collect()
}

struct Labels<'a> {
    /// The sentences that have a rule or a label, and are no templates.
    provisions: BTreeSet<Site>,
    clauses: BTreeMap<Site, &'a Clause>,
    by_path: BTreeMap<Vec<&'a str>, Vec<Site>>,
}

impl<'a> Labels<'a> {
    fn of(units: &[&'a Unit]) -> Self {
        let (mut clauses, mut by_path) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for unit in units {
            for (&sentence, clause) in &unit.clauses {
                let site = unit.site(Place {
                    sentence,
                    token: None,
                });
                clauses.insert(site, clause);
                if let Some(label) = &clause.ranking.label {
                    by_path.entry(path(label)).or_default().push(site);
                }
            }
        }
        let texts = units.iter().filter(|it| it.cells.is_empty());
        let rules = texts
            .flat_map(|it| &it.implications)
            .map(|it| sentence(it.site));
        let labelled = clauses
            .iter()
            .filter(|it| it.1.ranking.ranks_facts())
            .map(|it| *it.0);
        Self {
            provisions: rules.chain(labelled).collect(),
            clauses,
            by_path,
        }
    }

    fn own_path(&self, site: Site) -> Vec<&'a str> {
        path(
            self.clauses[&site]
                .ranking
                .label
                .as_deref()
                .unwrap_or_default(),
        )
    }

    /// The sentences of each label that starts with a path.
    fn under(&self, wanted: &[&'a str]) -> Vec<&Vec<Site>> {
        let later = self.by_path.range(wanted.to_vec()..);
        let own = later.take_while(|it| !wanted.is_empty() && it.0.starts_with(wanted));
        own.map(|it| it.1).collect()
    }

    /// A citation does not cover the sentence that makes it, unless there is no other.
    fn resolve(&self, cited: &'a Cited, citing: Site) -> Result<Vec<Site>, Problem> {
        let own = self.own_path(citing);
        let around = |length: usize| {
            let sites = self
                .under(&own[..length.min(own.len())])
                .into_iter()
                .flatten();
            let others = sites.filter(|it| it.block == citing.block && **it != citing);
            Some(Vec::from_iter(others.copied())).filter(|it| !it.is_empty())
        };
        let unlabelled = || {
            Problem::new(
                NO_SUCH_CLAUSE,
                citing,
                "no other sentence shares a label with this one",
            )
            .help("cite the clause by its label, as in `clause 4`")
        };
        let mut sites = match cited {
            Cited::Label(label) => self.labelled(label, citing)?,
            Cited::Range(first, last) => {
                let [first, last] = [self.labelled(first, citing)?, self.labelled(last, citing)?];
                let (start, end) = (first.iter().min(), last.iter().max());
                let Some((start, end)) = start
                    .zip(end)
                    .filter(|it| it.0 <= it.1 && it.0.block == it.1.block)
                else {
                    let message = "the first clause of this range does not stand before the last, in one file";
                    return Err(
                        Problem::new(NO_SUCH_CLAUSE, citing, message).help("list the clauses")
                    );
                };
                let between = self.clauses.range(start..=end);
                between
                    .filter(|it| it.1.ranking.label.is_some())
                    .map(|it| *it.0)
                    .collect()
            }
            Cited::ThisSection => around(1).ok_or_else(unlabelled)?,
            Cited::ThisClause => (1..=own.len())
                .rev()
                .find_map(around)
                .ok_or_else(unlabelled)?,
            Cited::Others => {
                let cites_all =
                    |it: &&Clause| it.ranking.ranks.iter().any(|it| it.cited == Cited::Others);
                let others = self.provisions.iter().copied();
                others
                    .filter(|it| !self.clauses.get(it).is_some_and(cites_all))
                    .collect()
            }
            Cited::Earlier => {
                let earlier = self.provisions.range(..citing).copied();
                earlier.filter(|it| it.block == citing.block).collect()
            }
            Cited::Previous => {
                let before = self.clauses.range(..citing).next_back();
                let before = before
                    .filter(|it| it.0.block == citing.block && it.1.ranking.precedes_exception);
                Vec::from_iter(before.map(|it| *it.0))
            }
        };
        if sites.len() > 1 {
            sites.retain(|it| *it != citing);
        }
        sites.retain(|it| self.clauses.get(it).is_none_or(|it| it.stands));
        Ok(sites)
    }

    /// Where files number their clauses alike, a label means the one in the citing file.
    fn labelled(&self, label: &'a str, citing: Site) -> Result<Vec<Site>, Problem> {
        let own = self.own_path(citing);
        let longest = if label.starts_with('(') { own.len() } else { 0 };
        let mut paths = (0..=longest)
            .rev()
            .map(|it| [&own[..it], &path(label)].concat());
        let Some(groups) = paths.find_map(|it| Some(self.under(&it)).filter(|it| !it.is_empty()))
        else {
            let message = format!("no clause has the label `{label}`");
            let help = "start the line of that clause with its label, and read its file together with this one";
            return Err(Problem::new(NO_SUCH_CLAUSE, citing, message).help(help));
        };
        let repeated = |block: Option<u32>| {
            groups.iter().find_map(|sites| {
                let opens = |it: &&Site| {
                    let clause = self.clauses[*it];
                    clause.stands
                        && !clause.ranking.continues
                        && block.is_none_or(|own| own == it.block)
                };
                Some(Vec::from_iter(sites.iter().filter(opens).copied())).filter(|it| it.len() > 1)
            })
        };
        let mut sites = Vec::from_iter(groups.iter().copied().flatten().copied());
        let Some(rivals) = repeated(None) else {
            return Ok(sites);
        };
        sites.retain(|it| it.block == citing.block);
        if !sites.is_empty() && repeated(Some(citing.block)).is_none() {
            return Ok(sites);
        }
        let message = format!("more than one clause has the label `{label}`");
        let mut problem =
            Problem::new(REPEATED_LABEL, citing, message).help("give each its own label");
        problem.labels = rivals
            .into_iter()
            .map(|it| (it, "this has it".to_owned()))
            .collect();
        Err(problem)
    }
}
