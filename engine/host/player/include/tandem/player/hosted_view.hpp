#pragma once

#include <memory>

#include <tandem/view.hpp>

namespace tandem::detail::host {

/// A game's view, with its types erased.
class HostedView {
 public:
  HostedView() = default;
  HostedView(const HostedView&) = delete;
  HostedView& operator=(const HostedView&) = delete;
  virtual ~HostedView() = default;

  virtual const GameInfo& game() const = 0;
  virtual void input(const Controls& controls, CommandSink& server, void* input) = 0;
  virtual void draw(const FrameData& frame, Canvas& canvas, Speaker& speaker,
                    Preferences& preferences) = 0;
  /// Where on the canvas the last frame drew a place of the game's.
  virtual Vec drawn_at(Vec place) const = 0;
};

template <class Game, class View>
class HostedViewOf final : public HostedView {
 public:
  const GameInfo& game() const override { return game_info<Game>(); }

  void input(const Controls& controls, CommandSink& server, void* input) override {
    auto& typed = *static_cast<typename Game::Input*>(input);
    Outbox<Game> outbox(server);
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

  void draw(const FrameData& data, Canvas& canvas, Speaker& speaker,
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

}  // namespace tandem::detail::host
