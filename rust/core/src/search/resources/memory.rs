//! Memory that accounts for itself: whatever holds some has a [`Claim`], and dropping that gives
//! it back.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;

use super::limits::{Limit, Limited};
use super::spares;

/// Whatever the limit. It keeps the number of every line and set within 32 bits.
const MOST: u64 = 24 << 30;

/// What the system must still have to give, beyond all claims. Small allocations abort the process
/// when they fail, so a search stops before they could.
const HEADROOM: usize = 4 << 20;

/// The memory of one call.
///
/// It counts what the search holds, not what an earlier call left allocated, so the same call
/// always meets the same limit at the same node.
pub struct Account {
    limit: usize,
    held: Rc<Cell<usize>>,
    /// The system is asked for [`HEADROOM`] when more than this is held.
    assured: usize,
    /// Whether the limit has refused a claim, which a search may have made light of.
    pub has_refused: bool,
    /// Whether a part of the limit is set aside for [`spares`].
    pub has_spares: bool,
}

impl Account {
    pub fn new(limit: Option<usize>) -> Self {
        let most = MOST.try_into().unwrap_or(usize::MAX);
        let limit = limit.unwrap_or(most).min(most);
        let (left, assured) = (limit - spares::allowance(limit), HEADROOM / 4);
        Self {
            limit: left,
            held: Rc::default(),
            assured,
            has_refused: false,
            has_spares: left < limit,
        }
    }

    /// The bytes of all claims that are alive.
    pub fn held(&self) -> usize {
        self.held.get()
    }

    #[cold]
    fn ask_for_headroom(&mut self, bytes: usize) -> Limited<()> {
        let mut probe = Vec::<u8>::new();
        probe.try_reserve_exact(bytes.saturating_add(HEADROOM)).map_err(|_| Limit::Memory)?;
        black_box(&probe);
        self.assured = self.held() + bytes + HEADROOM / 4;
        Ok(())
    }
}

/// Some bytes of an [`Account`], until it is dropped.
#[derive(Default)]
pub struct Claim {
    held: Option<Rc<Cell<usize>>>,
    bytes: usize,
}

impl Claim {
    pub fn new(bytes: usize, account: &mut Account) -> Limited<Self> {
        let mut claim = Self::default();
        claim.add(bytes, account).map(|()| claim)
    }

    /// Asks for more, before it is allocated.
    #[inline]
    pub fn add(&mut self, bytes: usize, account: &mut Account) -> Limited<()> {
        if bytes > account.limit - account.held() {
            account.has_refused = true;
            return Err(Limit::Memory);
        }
        if account.held() + bytes > account.assured {
            account.ask_for_headroom(bytes)?;
        }
        self.held.get_or_insert_with(|| Rc::clone(&account.held)).update(|held| held + bytes);
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some(held) = &self.held {
            held.update(|held| held - self.bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_holds_its_bytes_until_it_is_dropped() {
        let mut account = Account::new(Some(100));
        let mut claim = Claim::new(60, &mut account).unwrap();
        assert_eq!(claim.add(41, &mut account), Err(Limit::Memory));
        assert_eq!((claim.add(40, &mut account), account.held()), (Ok(()), 100));
        drop(claim);
        assert_eq!(account.held(), 0);
    }
}
