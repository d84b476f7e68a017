//! Runs a list of cases as a contest's judge does.
