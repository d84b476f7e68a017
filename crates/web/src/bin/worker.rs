//! The worker of a first visit, which has no compiler.

fn main() {
    ascope_web::worker::serve();
}
