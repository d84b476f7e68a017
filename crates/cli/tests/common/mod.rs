//! Runs the command in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Shell(TempDir);

pub struct Answer {
    pub status: i32,
    pub out: String,
    pub error: String,
}

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ascope"));
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    pub fn ascope(&self, line: &str) -> Answer {
        let output = self.command(line).output().unwrap();
        Answer {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            error: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn json(&self, line: &str, status: i32) -> Value {
        let answer = self.ascope(&format!("{line} --json"));
        assert_eq!(answer.status, status, "{}", answer.error);
        serde_json::from_str(&answer.out).unwrap()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}
