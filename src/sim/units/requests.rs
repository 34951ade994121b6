//! The neighbours' requests: each makes one at a time, and the last brings their gift.

use bevy::prelude::*;

use super::{Order, Unit, roles::LayBy};
use crate::sim::{
    base::{Clock, Earnings, Estate, Refusal, Report, Reports},
    content::{Good, Goods, Id, Neighbour, Request, economy},
};

/// What granting it pays.
pub fn reward_for(request: &Request) -> Order {
    Order::for_goods(request.wants.clone(), economy().trade.request_pay)
}

/// Only the one that has waited longest is heard, so that they never come in a rush.
pub(super) fn hear_a_request(clock: Res<Clock>, mut estate: ResMut<Estate>, mut reports: ResMut<Reports>) {
    if !economy().trade.request_hours.iter().any(|&hour| clock.since_dawn() == Clock::ticks_until(hour)) {
        return;
    }
    let next_of = |neighbour: Id<Neighbour>| {
        neighbour.requests().find(|request| estate.requests.get(request) != Some(&true))
    };
    let is_due = |request: &Id<Request>| {
        !estate.requests.contains_key(request)
            && request.day <= clock.day()
            && request.wants.iter().all(|(good, _)| good.level <= estate.level)
    };
    if let Some(request) = Id::all().filter_map(next_of).filter(is_due).min_by_key(|request| request.day) {
        estate.requests.insert(request, false);
        reports.push(Report::Asked(request));
    }
}

pub fn grant(
    In(request): In<Id<Request>>,
    lay_by: Single<&Unit, With<LayBy>>,
    mut earnings: Earnings,
) -> Result<(), Refusal> {
    let estate = &mut *earnings.estate;
    estate.open_requests().find(|&open| open == request).ok_or(Refusal::Gone)?;
    estate.pay(&request.wants)?;
    estate.requests.insert(request, true);
    estate.gifts.extend((request.from.requests().next_back() == Some(request)).then_some(request.from));
    let Order { coins, xp, .. } = reward_for(&request);
    earnings.add(lay_by.area().center(), Goods::of(Good::coins(), coins), xp);
    earnings.reports.push(Report::Granted(request));
    Ok(())
}
