//! A page's address as a command line.

use std::collections::BTreeMap;

/// The arguments that a query's `(name, value)` pairs stand for, with a program's name first.
///
/// Other sites add parameters of their own to the links that they pass on, so a name that is not
/// one of `command`'s flags is ignored. Of two with one name, the later counts.
pub fn command_line(command: &clap::Command, query: Vec<(String, String)>) -> Vec<String> {
    let arguments = BTreeMap::from_iter(query).into_iter().filter_map(|(name, value)| {
        let flag = command.get_arguments().find(|flag| flag.get_long() == Some(&name))?;
        if flag.get_action().takes_values() {
            return Some(format!("--{name}={value}"));
        }
        let is_off = ["0", "false", "no", "off"].contains(&&*value.to_lowercase());
        (!is_off).then(|| format!("--{name}"))
    });
    std::iter::once("game".to_owned()).chain(arguments).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Flags;
    use clap::{CommandFactory, Parser};

    fn parse(query: &str) -> Result<Flags, clap::Error> {
        let pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let pairs = pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        Flags::try_parse_from(command_line(&Flags::command(), pairs))
    }

    #[test]
    fn unknown_parameters_are_ignored_and_bad_values_are_not() {
        assert_eq!(parse("igsh=abc&seed=1&_gl=1&help&=&seed=2").unwrap().seed, Some(2));
        assert!(parse("seed=x").is_err());
    }

    #[test]
    fn a_switch_may_have_a_value() {
        let queries = ["autoplay", "autoplay=1", "autoplay=true", "autoplay=0", "autoplay=False"];
        assert_eq!(queries.map(|it| parse(it).unwrap().autoplay), [true, true, true, false, false]);
    }
}
