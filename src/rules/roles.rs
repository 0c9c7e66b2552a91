//! `[roles]`: what a column can be, and the headers that it goes by.

use super::formula::{Formula, Variable};
use super::node::{Node, Setting};
use super::parameters::Parameters;
use super::pattern::Pattern;
use crate::error::Result;
use crate::value::duration::Unit;
use crate::value::name::header_key;
use crate::value::status::{Status, Statuses};

pub(crate) type RoleId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Competitor,
    /// The other side of a match. Only a layout's `results` can fill it.
    Opponent,
    /// A name shown beside the competitor.
    Label,
    Event,
    /// An event numbered 1, 2, 3..., such as a lap.
    Sequence,
    Status,
    Number,
    Count,
    Duration,
    Place,
    Word,
    /// Any text, by which results are grouped or told apart.
    Text,
    /// A date, with or without a time of day.
    Moment,
    /// The name of one of a match's two sides. The value is 1 for that side and 0 for the other.
    Winner,
    /// Only finds a column, which a layout gives to another role.
    Untyped,
}

const KINDS: [(&str, Kind); 12] = [
    ("label", Kind::Label),
    ("event", Kind::Event),
    ("sequence", Kind::Sequence),
    ("status", Kind::Status),
    ("number", Kind::Number),
    ("count", Kind::Count),
    ("duration", Kind::Duration),
    ("place", Kind::Place),
    ("word", Kind::Word),
    ("text", Kind::Text),
    ("moment", Kind::Moment),
    ("winner", Kind::Winner),
];

/// What a status column may hold besides statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Others {
    Error,
    Places,
    Ignore,
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) name: String,
    /// The keys of its spellings, its name among them.
    pub(crate) spellings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Role {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// In order of precedence. The first `ids` of them are ids and not names.
    pub(crate) headers: Vec<Pattern>,
    pub(crate) ids: usize,
    /// Where its value stands among a result's values.
    pub(crate) slot: Option<usize>,
    /// Its value when there is no column for it.
    pub(crate) default: Option<Formula>,
    pub(crate) unit: Setting<Option<Unit>>,
    pub(crate) round: Option<u8>,
    pub(crate) positive: bool,
    pub(crate) words: Vec<Word>,
    /// The keys of words that mean no value.
    pub(crate) blanks: Vec<String>,
    pub(crate) others: Others,
    pub(crate) ask_if_several: bool,
    /// All its columns are read, and their scores added up.
    pub(crate) add_several: bool,
    /// Any status may stand in place of its figure.
    pub(crate) takes_status: bool,
    /// These may, even if no other does. They are the worst result.
    pub(crate) worst: Vec<Status>,
    /// The statuses that its cells are read for.
    pub(crate) statuses: Statuses,
    /// A result without it is a mistake.
    pub(crate) required: bool,
    /// It takes a column even if another role has that column, and leaves it to the others too.
    pub(crate) shares_column: bool,
}

fn unit(node: &Node) -> Result<Unit> {
    node.pick(&[("seconds", Unit::Seconds), ("milliseconds", Unit::Milliseconds), ("minutes", Unit::Minutes)])
}

fn role(name: &str, node: &Node) -> Result<Role> {
    node.only(&[
        "type", "headers", "ids", "default", "unit", "round", "positive", "words", "blanks", "others", "several",
    ])?;
    let kind = match (name, node.get("type")) {
        ("competitor" | "opponent", Some(kind)) => return Err(kind.error(format!("the role {name} takes no type"))),
        ("competitor", None) => Kind::Competitor,
        ("opponent", None) => Kind::Opponent,
        (_, Some(kind)) => kind.pick(&KINDS)?,
        (_, None) => Kind::Untyped,
    };
    let numeric = [Kind::Number, Kind::Count, Kind::Duration];
    let fitting: [(&str, &[Kind]); 8] = [
        ("ids", &[Kind::Competitor]),
        ("default", &numeric),
        ("round", &numeric),
        ("positive", &numeric),
        ("unit", &[Kind::Duration]),
        ("words", &[Kind::Word]),
        ("blanks", &[Kind::Word, Kind::Competitor]),
        ("others", &[Kind::Status]),
    ];
    for (key, kinds) in fitting {
        if let Some(value) = node.written(key).filter(|_| !kinds.contains(&kind)) {
            return Err(value.error(format!("{key} does not apply to a role of this type")));
        }
    }
    let patterns = |key| node.each(key, |header| header.text().map(Pattern::new));
    let word = |(word, spellings): &(Node, Node)| {
        let spellings =
            spellings.items().iter().chain([word]).map(|text| text.text().map(header_key)).collect::<Result<_>>()?;
        Ok(Word { name: word.string()?, spellings })
    };
    let unit = if node.written("unit").is_some() { node.maybe("unit", unit)? } else { Some(Unit::Seconds) };
    let ids = patterns("ids")?;
    Ok(Role {
        name: name.to_owned(),
        kind,
        ids: ids.len(),
        // A role always answers to its own name, unless it lists others or can only be a default.
        headers: match (node.get("headers"), node.get("default")) {
            (None, None) => [ids, vec![Pattern::new(name)]].concat(),
            _ => [ids, patterns("headers")?].concat(),
        },
        slot: None,
        add_several: false,
        takes_status: false,
        worst: Vec::new(),
        statuses: Statuses::default(),
        required: kind == Kind::Sequence,
        shares_column: false,
        default: None,
        unit: node.setting("unit", unit),
        round: node.maybe("round", |decimals| Ok(decimals.count()?.min(6) as u8))?,
        positive: node.flag("positive")?,
        words: node.named("words")?.iter().map(word).collect::<Result<_>>()?,
        blanks: node.each("blanks", |word| word.text().map(header_key))?,
        others: node
            .maybe("others", |others| {
                others.pick(&[("error", Others::Error), ("places", Others::Places), ("ignore", Others::Ignore)])
            })?
            .unwrap_or(Others::Error),
        ask_if_several: node
            .maybe("several", |several| several.pick(&[("first", false), ("ask", true)]))?
            .unwrap_or(false),
    })
}

/// The roles, and the values that each result carries.
pub(super) fn check(tree: &Node, parameters: &Parameters) -> Result<(Vec<Role>, Vec<Variable>)> {
    let declared = tree.need("roles")?.entries()?;
    let mut roles: Vec<Role> = declared.iter().map(|(key, node)| role(key.name(), node)).collect::<Result<_>>()?;
    for name in ["competitor", "opponent"] {
        if roles.iter().all(|role| role.name != name) {
            roles.push(role(name, &tree.with_value(super::node::Value::Table(Vec::new())))?);
        }
    }
    let mut variables = Vec::new();
    for role in &mut roles {
        if matches!(
            role.kind,
            Kind::Number
                | Kind::Count
                | Kind::Duration
                | Kind::Place
                | Kind::Word
                | Kind::Text
                | Kind::Moment
                | Kind::Winner
        ) {
            role.slot = Some(variables.len());
            let words = role.words.iter().map(|word| word.name.clone()).collect();
            variables.push(Variable { name: role.name.clone(), duration: role.kind == Kind::Duration, words });
        }
    }
    for (role, (_, node)) in roles.iter_mut().zip(declared) {
        role.default = node.maybe("default", |default| Formula::parse(default, &variables, parameters))?;
    }
    Ok((roles, variables))
}

pub(super) fn find(node: &Node, roles: &[Role]) -> Result<RoleId> {
    node.choice(roles.iter().map(|role| role.name.as_str()))
}

/// The slot of the role that `node` names, which must be of one of these kinds.
pub(super) fn slot(node: &Node, roles: &[Role], kinds: &[Kind]) -> Result<usize> {
    let role = &roles[find(node, roles)?];
    role.slot.filter(|_| kinds.contains(&role.kind)).ok_or_else(|| {
        let names: Vec<&str> = KINDS.iter().filter(|(_, kind)| kinds.contains(kind)).map(|(name, _)| *name).collect();
        node.error(format!("this needs a role of type {}", names.join(" or ")))
    })
}
