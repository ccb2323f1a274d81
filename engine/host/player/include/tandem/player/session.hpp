#pragma once

#include <functional>
#include <memory>

#include <tandem/player/hosted_view.hpp>
#include <tandem/player/net_overlay.hpp>
#include <tandem/render/detail/stage.hpp>
#include <tandem/room/client.hpp>

namespace tandem::detail::host {

/// One stay in one room: joins a Client to a view. Whoever rejoins gets a new one.
class Session {
 public:
  using MakeView = std::function<std::unique_ptr<HostedView>()>;

  /// The view is made again whenever the client begins a new session, as after a restart.
  /// Sets the options `sample_input`, `stopwatch` and `follow_rows` itself.
  Session(MakeView make_view, Platform& platform, ClientOptions options,
          const std::function<Time()>& clock);

  Client& client() { return client_; }
  Stage& stage() { return stage_; }
  NetOverlay& overlay() { return overlay_; }

  /// Gives the canvas, on which the host may draw more before it ends the stage's frame.
  Canvas& draw(const Display& display, Time now);

 private:
  ClientOptions driven(ClientOptions options, const std::function<Time()>& clock);
  void sample_input(void* input);
  HostedView& view();

  MakeView make_view_;
  std::unique_ptr<HostedView> view_;
  int viewed_session_ = 1;
  Stage stage_;
  Preferences preferences_;
  NetOverlay overlay_;
  Client client_;
};

}  // namespace tandem::detail::host
