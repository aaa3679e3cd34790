pub mod attack;

pub type Square = (usize, usize);
