//! Groups through nothing but links.
#![cfg(test)]

mod exchange;
mod links;
mod member;
mod strangers;
