//! `[parameters]`: the values that `--set` can change, written `"$name"` where they are used.

use super::node::{Node, Value};
use crate::error::{Error, Result, listed, quoted};
use crate::value::name::did_you_mean;

/// What every rules file accepts. Each stands in for the top-level key of its name.
const COMMON: [&str; 6] = ["outsiders", "order", "medals", "ties", "exact_names", "keep_totals"];

/// Each parameter's name and value.
pub(super) struct Parameters(Vec<(String, Node)>);

impl Parameters {
    /// Without `settings`, the file is only being checked, and a required parameter may stay unset.
    pub(super) fn new(tree: &Node, settings: Option<&[(String, String)]>) -> Result<Self> {
        let mut known = Vec::new();
        for (key, declared) in tree.named("parameters")? {
            let default = match declared.is_table() {
                true => declared.only(&["default", "about", "required"])?.get("default"),
                false => Some(declared),
            };
            if mentions(tree, key.name()) {
                let mut value = default.cloned().unwrap_or_else(|| declared.with_value(Value::Unset));
                value.parameter = Some(key.string()?);
                known.push((key.string()?, value));
            }
        }
        for name in COMMON {
            let mut unset = tree.with_value(Value::Unset);
            unset.parameter = Some(name.to_owned());
            if known.iter().all(|(known, _)| known != name) {
                known.push((name.to_owned(), unset));
            }
        }
        let mut parameters = Self(known);
        if let Some(settings) = settings {
            settings.iter().try_for_each(|(name, value)| parameters.set(name.trim(), value.trim()))?;
            parameters.check_required(tree)?;
        }
        Ok(parameters)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let Some((_, node)) = self.0.iter_mut().find(|(known, _)| known == name) else {
            return Err(Error::usage(format!("these rules have no parameter {}", quoted(name)))
                .maybe_help(did_you_mean(name, self.names()))
                .help(format!("the parameters are: {}", listed(self.names(), 99))));
        };
        node.chosen = true;
        node.value = if value.is_empty() { Value::Unset } else { Value::Text(value.to_owned()) };
        Ok(())
    }

    fn check_required(&self, tree: &Node) -> Result<()> {
        for (key, declared) in tree.named("parameters")? {
            if declared.flag("required")?
                && self.0.iter().any(|(name, node)| name == key.name() && matches!(node.value, Value::Unset))
            {
                return Err(Error::usage(format!("these rules need --set {}=...", key.name()))
                    .maybe_help(declared.maybe("about", Node::string)?));
            }
        }
        Ok(())
    }

    /// The value of a parameter that `user` mentions.
    pub(super) fn get(&self, name: &str, user: &Node) -> Result<&Node> {
        let found = self.0.iter().find(|(known, _)| known == name);
        found
            .map(|(_, value)| value)
            .ok_or_else(|| user.unknown_word(name, self.names()).help("declare it under [parameters]"))
    }

    /// The tree with every `"$name"` replaced, and the common parameters in place of their keys.
    pub(super) fn applied_to(&self, tree: &Node) -> Result<Node> {
        let mut entries = Vec::new();
        for (key, value) in tree.entries()?.iter().filter(|(key, _)| key.name() != "parameters") {
            entries.push((key.clone(), self.replaced(value)?));
        }
        for (name, value) in self.0.iter().filter(|(name, value)| value.chosen && COMMON.contains(&name.as_str())) {
            entries.retain(|(key, _)| key.name() != name);
            entries.push((tree.with_value(Value::Text(name.clone())), value.clone()));
        }
        Ok(tree.with_value(Value::Table(entries)))
    }

    fn replaced(&self, node: &Node) -> Result<Node> {
        let value = match &node.value {
            Value::Text(text) => match text.strip_prefix('$').filter(|name| is_name(name)) {
                Some(name) => return self.get(name, node).cloned(),
                None => node.value.clone(),
            },
            Value::List(items) => Value::List(items.iter().map(|item| self.replaced(item)).collect::<Result<_>>()?),
            Value::Table(entries) => Value::Table(
                entries.iter().map(|(key, value)| Ok((key.clone(), self.replaced(value)?))).collect::<Result<_>>()?,
            ),
            Value::Unset => Value::Unset,
        };
        Ok(node.with_value(value))
    }
}

pub(super) fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(in_name)
}

fn mentions(node: &Node, name: &str) -> bool {
    match &node.value {
        Value::Text(text) => text.split('$').skip(1).any(|rest| rest.split(|c| !in_name(c)).next() == Some(name)),
        Value::List(items) => items.iter().any(|item| mentions(item, name)),
        Value::Table(entries) => entries.iter().any(|(_, value)| mentions(value, name)),
        Value::Unset => false,
    }
}

/// A parameter that nothing uses is most likely a misspelt one, and would silently do nothing.
pub(super) fn check_used(own: &Node, tree: &Node) -> Result<()> {
    let declared = own.named("parameters")?;
    if let Some((key, _)) = declared.get(200) {
        return Err(key.error("a rules file may have 200 parameters at most"));
    }
    let Some((key, _)) = declared.iter().find(|(key, _)| !mentions(tree, key.name())) else { return Ok(()) };
    let name = key.name();
    let used = tree.named("parameters")?.iter().map(|(key, _)| key.name()).filter(|name| mentions(tree, name));
    let advice = match COMMON.contains(&name) {
        true => format!("write {name} at the top of the file, above the first [table]"),
        false => format!("use it as \"${name}\", or remove it"),
    };
    Err(key.error(format!("nothing uses the parameter {name}")).maybe_help(did_you_mean(name, used)).help(advice))
}
