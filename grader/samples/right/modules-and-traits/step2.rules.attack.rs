use super::Square;

pub trait Attacks {
    fn attacks(&self, square: Square) -> bool;
}

impl Attacks for Square {
    fn attacks(&self, square: Square) -> bool {
        let (down, across) = (self.0.abs_diff(square.0), self.1.abs_diff(square.1));
        down == 0 || across == 0 || down == across
    }
}

impl Attacks for step1_board::Board {
    fn attacks(&self, square: Square) -> bool {
        self.queens().iter().any(|queen| queen.attacks(square))
    }
}
