//! Runs the command in a folder of its own.

use std::fs;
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

    pub fn ascope(&self, line: &str) -> Answer {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ascope"));
        let output = command
            .args(line.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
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
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}
