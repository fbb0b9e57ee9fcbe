//! A thread that does one kind of job, in order.

use std::sync::mpsc::{Sender, channel};

pub struct Worker<Job>(Sender<Job>);

impl<Job: Send + 'static> Worker<Job> {
    pub fn new(work: impl FnMut(Job) + Send + 'static) -> Self {
        let (sender, jobs) = channel();
        std::thread::spawn(move || jobs.into_iter().for_each(work));
        Self(sender)
    }

    pub fn give(&self, job: Job) {
        if self.0.send(job).is_err() {
            log::error!("a worker thread has stopped");
        }
    }
}
