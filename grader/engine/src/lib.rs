//! A fast counter of N-queens solutions.
