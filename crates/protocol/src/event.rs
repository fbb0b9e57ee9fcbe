//! What the core tells the interface unasked.

use crate::{GameHandle, RequestError, Review};

wire! {
    pub enum Event {
        /// The game screen's view is out of date, though no game has changed.
        View,
        /// Games have come from elsewhere, so every screen that shows any is out of date.
        Games,
        /// The account's view is out of date.
        Account,
        /// How far a review has got. The last has its findings, or says why there are none.
        Review(GameHandle, Result<Box<Review>, RequestError>),
        /// A link waits for [`crate::TakeLink`].
        Link,
    }
}
