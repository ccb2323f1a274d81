#pragma once

#include <cstdint>

#include <tandem/link/detail/link.hpp>

namespace tandem::detail {

/// Congestion control: how many bytes a second a link may send. It backs off when the round trip
/// grows or datagrams go missing, and climbs again when neither happens.
///
/// Radio links lose and delay packets however little is sent. So a loss or a delay that backing off
/// does not relieve is taken to be the link's own, and no longer counts.
class SendRate {
 public:
  /// It never asks for less, nor reacts to a link that carries less.
  static constexpr double least = 4000;
  static constexpr double unlimited = 1e9;

  /// After each incoming datagram.
  void observe(const Link& link, Time now);
  /// What went missing until now says nothing about the way that datagrams take next.
  void restart() { began_ = Time::min(); }

  /// This round's delay is not the link's doing.
  void excuse_delay() { excused_ = true; }

  double bytes_per_second() const { return rate_; }

  /// Lets time pay for what the link has sent. Call it before each round of sending.
  void refill(const Link& link, Time now);
  bool overdrawn(const Link& link) const {
    return static_cast<double>(link.bytes_sent()) > paid_until_;
  }

 private:
  void begin_round(const Link& link, Time now);
  void judge_round(const Link& link, Time now);
  /// Whether these show congestion.
  bool judge_delay(double rtt, double jitter);
  bool judge_loss();
  void count_loss_from(const Link& link);

  double rate_ = unlimited;
  double capacity_ = 0;    ///< What got through when it last backed off.
  double paid_until_ = 0;  ///< A count of the link's bytes.
  Time refilled_{};

  // A round lasts until what was sent at its beginning has been answered.
  Time began_ = Time::min();
  Time last_answer_{};
  Link::Sequence round_ends_with_ = 0;
  std::uint64_t sent_before_ = 0;
  std::uint64_t acknowledged_before_ = 0;
  Duration least_rtt_{};

  double usual_rtt_ = 1e9;
  double last_rtt_ = 0;
  int unrelieved_rounds_ = 0;
  bool excused_ = false;

  // Loss takes more datagrams to tell from chance, so it may be counted over several rounds.
  Link::Sequence counted_from_ = 0;
  Link::Sequence newest_ = 0;
  int arrived_ = 0;
  double usual_loss_ = 0;
  /// While a back-off for loss is on trial: the loss that caused it, and the rate until then.
  double suspect_loss_ = 0;
  double rate_before_ = 0;
};

}  // namespace tandem::detail
