#include <tandem/player/session.hpp>

#include <utility>

namespace tandem::detail::host {

Session::Session(MakeView make_view, Platform& platform, ClientOptions options,
                 const std::function<Time()>& clock)
    : make_view_(std::move(make_view)),
      view_(make_view_()),
      stage_(platform),
      preferences_(platform),
      client_(view_->game(), driven(std::move(options), clock), clock()) {}

ClientOptions Session::driven(ClientOptions options, const std::function<Time()>& clock) {
  options.sample_input = [this](void* input) { sample_input(input); };
  options.stopwatch = clock;
  // A sleeping room's next snapshot may be a second away, too long for an empty picture.
  options.follow_rows = true;
  return options;
}

HostedView& Session::view() {
  if (client_.stats().sessions > viewed_session_) {
    viewed_session_ = client_.stats().sessions;
    view_ = make_view_();
  }
  return *view_;
}

Canvas& Session::draw(const Display& display, Time now) {
  const FrameData& frame = client_.frame(now);
  Canvas& canvas = stage_.begin_frame(display, frame.dt);
  view().draw(frame, canvas, stage_.speaker(), preferences_);
  overlay_.draw(client_, frame, view(), canvas, stage_.devices());
  return canvas;
}

void Session::sample_input(void* input) {
  if (stage_.controls().pressed(Key::f3)) overlay_.toggle();
  view().input(stage_.controls(), client_, input);
  stage_.devices().end_sample();
}

}  // namespace tandem::detail::host
