#include "lobby/watchers.hpp"

#include <cstdint>
#include <utility>

namespace tandem::detail::host {

class Watchers::Watch final : Receiver {
 public:
  Watch(Watchers& all, Connection& connection)
      : all_(all), connection_(connection), end_(clock_now() + all.limits_.stay) {
    connection_.deliver_to(*this);
  }

  bool expired(Time now) const { return now >= end_; }

  /// A slow reader misses changes, and gets the latest once it has caught up.
  void tell(const std::string& text) {
    if (text == told_ || connection_.congested()) return;
    told_ = text;
    connection_.send({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
  }

  void close(std::string_view reason) {
    connection_.close(reason);
    all_.watches_.retire(*this);
  }

 private:
  void on_datagram(Bytes /*datagram*/, Time /*now*/) override {
    close("This socket takes no messages.");
  }
  void on_closed(std::string_view /*reason*/) override { all_.watches_.retire(*this); }

  Watchers& all_;
  Connection& connection_;
  Time end_;
  std::string told_;
};

Watchers::Watchers(EventLoop& loop, const Limits& limits, std::function<std::string()> read)
    : limits_(limits),
      read_(std::move(read)),
      watches_(loop),
      next_look_(loop, [this] { look(); }) {}

Watchers::~Watchers() = default;

bool Watchers::admit(Connection& connection) {
  if (watches_.size() >= limits_.places) {
    connection.close("Too many are watching.");
    return false;
  }
  Watch& watch = watches_.add(*this, connection);
  next_look_.due() == Time::max() ? look() : watch.tell(text_);
  return true;
}

void Watchers::close_all(std::string_view reason) {
  for (Watch* watch : watches_.members()) watch->close(reason);
}

void Watchers::look() {
  if (watches_.size() == 0) return;
  text_ = read_();
  const Time now = clock_now();
  for (Watch* watch : watches_.members()) {
    watch->tell(text_);
    if (watch->expired(now)) watch->close("Connect again to go on watching.");
  }
  next_look_.set(now + limits_.interval);
}

}  // namespace tandem::detail::host
