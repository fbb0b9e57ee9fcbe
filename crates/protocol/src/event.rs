//! What the core tells the interface unasked.

use crate::{GameHandle, RequestError, Review};

wire! {
    /// A listener that has no use for reviews need not read them, and names another `Progress`.
    pub enum Event<Progress = Result<Box<Review>, RequestError>> {
        /// The game screen's view is out of date, though no game has changed.
        View,
        /// Games have come from elsewhere, so every screen that shows any is out of date.
        Games,
        /// The account's view is out of date.
        Account,
        /// How far a review has got. The last has its findings, or says why there are none.
        Review(GameHandle, Progress),
        /// A link waits for [`crate::TakeLink`].
        Link,
    }
}
