#include "mailbox.hpp"

#include "postgres_store.hpp"

namespace tandem::detail::host {
namespace {

/// How soon it notices that it should stop, or can connect again.
constexpr Duration look_interval = 100ms;
/// A connection that only listens would never notice that its other end has gone.
constexpr Duration check_interval = 5s;

}  // namespace

Mailbox::Mailbox(EventLoop& loop, const PostgresUrl& url, const std::string& name, Reader reader)
    : reader_(std::move(reader)),
      inbox_(loop),
      connection_(url, {"LISTEN " + PostgresStore::channel_of(name)}) {
  connection_.open();
  thread_ = std::jthread([this](const std::stop_token& stop) { listen(stop); });
}

void Mailbox::listen(const std::stop_token& stop) {
  bool missed = false;
  for (Time next_check = clock_now() + check_interval; !stop.stop_requested();) {
    try {
      connection_.open();
      if (clock_now() >= next_check) {
        connection_.run("SELECT 1");
        next_check = clock_now() + check_interval;
      }
      if (inbox_.size() < most_waiting && std::exchange(missed, false)) inbox_.post(reader_.on_gap);
      for (std::string& message : connection_.notifications(look_interval)) {
        missed = missed || inbox_.size() >= most_waiting;
        if (!missed) inbox_.post([this, text = std::move(message)] { reader_.on_message(text); });
      }
    } catch (const detail::StoreError&) {
      // The heartbeat reports it.
      missed = true;
      std::this_thread::sleep_for(2 * look_interval);
    }
  }
}

}  // namespace tandem::detail::host
