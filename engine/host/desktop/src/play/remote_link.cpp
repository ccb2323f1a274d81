#include <algorithm>
#include <future>
#include <thread>
#include <utility>

#include <tandem/net/remote.hpp>

#include "play/room_link.hpp"

namespace tandem::detail::desktop {
namespace {

host::RoomRequest room_request_of(const JoinRequest& request) {
  using Asked = host::RoomRequest::Way;
  switch (request.way) {
    case Way::create: return {.way = Asked::create};
    case Way::join: return {.way = Asked::join, .code = request.room};
    case Way::join_or_open: return {.way = Asked::join_or_open, .code = request.room};
    case Way::portal: return {.way = Asked::back, .code = request.room};
    default: return {};
  }
}

class RemoteLink final : public RoomLink {
 public:
  RemoteLink(const JoinRequest& request, const Options& options)
      : options_{.url = request.server,
                 .datagrams = options.datagrams,
                 .pin = request.server == options.url ? options.pin : "",
                 .ca_file = options.ca_file},
        game_(request.game->name),
        room_(room_request_of(request)) {}

  Time now() override { return host::clock_now(); }

  void open(Client& client) override {
    // Looking up the host may take long, and the window must go on answering.
    opening_ = std::async(std::launch::async, [this, &client] {
      return std::make_unique<host::Remote>(options_, game_, room_, client);
    });
  }

  bool poll() override {
    if (opening_.valid() && opening_.wait_for(0s) == std::future_status::ready) {
      remote_ = opening_.get();
    }
    if (remote_) remote_->poll();
    return remote_ != nullptr;
  }

  void wait(Duration at_most) override {
    if (!remote_) return std::this_thread::sleep_for(at_most);
    const Time time = now();
    if (remote_->next_due() > time) remote_->wait(std::min(at_most, remote_->next_due() - time));
  }

  std::string_view transport() const override { return remote_ ? remote_->transport() : "none"; }
  std::string_view problem() const override { return remote_ ? remote_->problem() : ""; }

 private:
  host::RemoteOptions options_;
  std::string_view game_;
  host::RoomRequest room_;
  std::future<std::unique_ptr<host::Remote>> opening_;
  std::unique_ptr<host::Remote> remote_;
};

}  // namespace

std::unique_ptr<RoomLink> make_remote_link(const JoinRequest& request, const Options& options) {
  return std::make_unique<RemoteLink>(request, options);
}

}  // namespace tandem::detail::desktop
