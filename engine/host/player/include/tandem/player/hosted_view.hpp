#pragma once

#include <cstddef>
#include <memory>

#include <tandem/frame.hpp>
#include <tandem/render.hpp>

namespace tandem::host {

/// A game's view, with its types erased.
class HostedView {
 public:
  HostedView() = default;
  HostedView(const HostedView&) = delete;
  HostedView& operator=(const HostedView&) = delete;
  virtual ~HostedView() = default;

  virtual const detail::GameInfo& game() const = 0;
  virtual void input(const Controls& controls, detail::CommandSink& server, void* input) = 0;
  virtual void draw(const detail::FrameData& frame, Canvas& canvas, Speaker& speaker,
                    Preferences& preferences) = 0;
  /// Where on the canvas the last frame drew a place of the game's.
  virtual Vec drawn_at(Vec place) const = 0;
};

/// Offers each command to the view, and passes on those that it does not consume.
template <class View, class CommandList>
class CommandRouter;

template <class View, class... Each>
class CommandRouter<View, Commands<Each...>> final : public detail::CommandSink {
 public:
  CommandRouter(View& view, detail::CommandSink& server) : view_(&view), server_(&server) {}

  bool send_command(std::size_t type, const void* command) override {
    [[maybe_unused]] std::size_t place = 0;
    return ((type == place++ && consumed(*static_cast<const Each*>(command))) || ...) ||
           server_->send_command(type, command);
  }

 private:
  template <class Command>
  bool consumed([[maybe_unused]] const Command& command) {
    if constexpr (requires { view_->consume(command); }) return view_->consume(command);
    return false;
  }

  View* view_;
  detail::CommandSink* server_;
};

template <class Game, class View>
class HostedViewOf final : public HostedView {
 public:
  const detail::GameInfo& game() const override { return game_info<Game>(); }

  void input(const Controls& controls, detail::CommandSink& server, void* input) override {
    auto& typed = *static_cast<typename Game::Input*>(input);
    CommandRouter<View, typename Game::CommandTypes> router(view_, server);
    Outbox<Game> outbox(router);
    if constexpr (requires { typed = view_.input(controls, outbox); }) {
      typed = view_.input(controls, outbox);
    } else {
      static_assert(
          requires { typed = view_.input(controls); },
          "Tandem: a view needs Input input(const Controls&), which may also take an "
          "Outbox<Game>&");
      typed = view_.input(controls);
    }
  }

  void draw(const detail::FrameData& data, Canvas& canvas, Speaker& speaker,
            Preferences& preferences) override {
    const Frame<Game> frame(data);
    if constexpr (requires { view_.draw(frame, canvas, speaker, preferences); }) {
      view_.draw(frame, canvas, speaker, preferences);
    } else if constexpr (requires { view_.draw(frame, canvas, speaker); }) {
      view_.draw(frame, canvas, speaker);
    } else {
      static_assert(
          requires { view_.draw(frame, canvas); },
          "Tandem: a view needs draw(const Frame<Game>&, Canvas&), which may also take a Speaker&, "
          "and then a Preferences&");
      view_.draw(frame, canvas);
    }
  }

  Vec drawn_at(Vec place) const override {
    if constexpr (requires { view_.drawn_at(place); }) return view_.drawn_at(place);
    return place;
  }

 private:
  View view_{};
};

}  // namespace tandem::host
