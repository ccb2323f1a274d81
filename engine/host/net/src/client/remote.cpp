#include <tandem/net/remote.hpp>

#include "client/line.hpp"

namespace tandem::detail::host {

struct Remote::State {
  State(const RemoteOptions& options, std::string_view game, const RoomRequest& room,
        Client& client)
      : dialler(loop, options, game), line(dialler, room, client) {}

  EventLoop loop{{}};
  Dialler dialler;
  Line line;
};

Remote::Remote(const RemoteOptions& options, std::string_view game, const RoomRequest& room,
               Client& client)
    : state_(std::make_unique<State>(options, game, room, client)) {}

Remote::~Remote() {
  state_->line.hang_up();
  state_->loop.poll();
}

void Remote::poll() {
  state_->line.follow_client();
  state_->loop.poll();
}

void Remote::flush() { state_->loop.run_deferred(); }
Time Remote::next_due() const { return state_->loop.next_alarm(); }
void Remote::wait(Duration at_most) const { state_->loop.wait_for_input(at_most); }
std::string_view Remote::transport() const { return state_->line.transport(); }
std::string_view Remote::problem() const { return state_->line.problem(); }

}  // namespace tandem::detail::host
