#include <tandem/link/detail/send_rate.hpp>

#include <algorithm>
#include <utility>

namespace tandem::detail {
namespace {

constexpr Duration shortest_round = 250ms;
/// A longer gap between answers is an outage or a stalled client, not congestion.
constexpr Duration longest_gap = 600ms;
constexpr Link::Sequence datagrams_to_tell_loss = 32;

constexpr double tolerated_delay_seconds = 0.04;
constexpr double tolerated_loss = 0.15;
constexpr double greatest_usual_loss = 0.35;
/// For each round: slowly around the rate at which the link was last full.
constexpr double growth = 1.25;
constexpr double careful_growth = 1.04;
/// What may be sent at once after a quiet spell.
constexpr double burst_seconds = 0.1;

}  // namespace

void SendRate::observe(const Link& link, Time now) {
  const auto acknowledged = link.newly_acknowledged();
  if (acknowledged.empty()) return;
  newest_ = std::max(newest_, acknowledged.back());
  if (now - std::exchange(last_answer_, now) > longest_gap || began_ == Time::min()) {
    count_loss_from(link);
    return begin_round(link, now);
  }
  arrived_ += static_cast<int>(
      std::ranges::count_if(acknowledged, [this](auto each) { return each > counted_from_; }));
  least_rtt_ = std::min(least_rtt_, link.latest_rtt());
  if (newest_ < round_ends_with_ || now - began_ < shortest_round) return;
  judge_round(link, now);
  begin_round(link, now);
}

void SendRate::begin_round(const Link& link, Time now) {
  began_ = now;
  round_ends_with_ = link.next_sequence();
  sent_before_ = link.bytes_sent();
  acknowledged_before_ = link.bytes_acknowledged();
  least_rtt_ = Duration::max();
}

void SendRate::judge_round(const Link& link, Time now) {
  const double seconds = to_seconds(now - began_);
  const double sent = static_cast<double>(link.bytes_sent() - sent_before_) / seconds;
  const double delivered =
      static_cast<double>(link.bytes_acknowledged() - acknowledged_before_) / seconds;

  const double rtt = to_seconds(least_rtt_);
  const bool delayed =
      !std::exchange(excused_, false) && judge_delay(rtt, to_seconds(link.jitter()));
  const bool lossy = judge_loss();
  if (!delayed && !lossy) {
    const bool near_capacity = rate_ > 0.8 * capacity_ && rate_ < 1.15 * capacity_;
    // A back-off on trial must hold still.
    if (suspect_loss_ == 0)
      rate_ = std::min(rate_ * (near_capacity ? careful_growth : growth), unlimited);
  } else if (sent > least) {
    // The longer the queue, the further below the link's capacity, so that it drains.
    const double share = std::clamp(1 - (rtt - usual_rtt_), 0.5, 0.85);
    capacity_ = delivered;
    rate_ = std::max(std::min(rate_, delivered * share), least);
    count_loss_from(link);
  }
}

bool SendRate::judge_delay(double rtt, double jitter) {
  // A back-off takes two rounds to show.
  constexpr int patience = 3;
  const double tolerance = tolerated_delay_seconds + std::min(jitter, tolerated_delay_seconds);
  const bool relieved = rtt < std::exchange(last_rtt_, rtt) - (tolerance / 2);
  const bool delayed = rtt > usual_rtt_ + tolerance;
  unrelieved_rounds_ = delayed && !relieved ? unrelieved_rounds_ + 1 : 0;
  if (rtt > usual_rtt_ && unrelieved_rounds_ <= patience) return delayed;
  usual_rtt_ = rtt;
  return false;
}

bool SendRate::judge_loss() {
  const Link::Sequence counted = newest_ - counted_from_;
  if (counted < datagrams_to_tell_loss) return false;
  const double loss = 1 - (std::exchange(arrived_, 0) / static_cast<double>(counted));
  counted_from_ = newest_;

  const double suspect = std::exchange(suspect_loss_, 0);
  if (suspect > 0 && loss > usual_loss_ + (tolerated_loss / 2)) {
    usual_loss_ = std::min((suspect + loss) / 2, greatest_usual_loss);
    if (loss <= usual_loss_ + tolerated_loss) rate_ = std::max(rate_, rate_before_);
  }
  if (loss > usual_loss_ + tolerated_loss) {
    suspect_loss_ = loss;
    rate_before_ = rate_;
    return true;
  }
  // Not upwards while it climbs, or a rate that creeps past the limit would pass for the link's
  // own.
  if (loss < usual_loss_ || rate_ > 2 * capacity_) {
    usual_loss_ = std::min(usual_loss_ + ((loss - usual_loss_) / 16), greatest_usual_loss);
  }
  return false;
}

void SendRate::count_loss_from(const Link& link) {
  counted_from_ = link.next_sequence() - 1;
  arrived_ = 0;
}

void SendRate::refill(const Link& link, Time now) {
  const double earned = rate_ * to_seconds(now - std::exchange(refilled_, now));
  const auto sent = static_cast<double>(link.bytes_sent());
  paid_until_ = std::clamp(paid_until_ + earned, sent - rate_, sent + (rate_ * burst_seconds));
}

}  // namespace tandem::detail
