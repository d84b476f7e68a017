//! The same worker, built with the feature `source`. It loads when there is something to compile.

fn main() {
    ascope_web::worker::serve();
}
