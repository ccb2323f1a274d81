#include <tandem/player/session.hpp>

#include <utility>

namespace tandem::host {

Session::Session(std::unique_ptr<HostedView> view, detail::Platform& platform, Transport& transport,
                 ClientOptions options, const std::function<Time()>& clock)
    : view_(std::move(view)),
      stage_(platform),
      preferences_(platform),
      client_(view_->game(), transport, driven(std::move(options), clock), clock()) {}

ClientOptions Session::driven(ClientOptions options, const std::function<Time()>& clock) {
  options.sample_input = [this](void* input) { sample_input(input); };
  options.stopwatch = clock;
  // A sleeping room's next snapshot may be a second away, too long for an empty picture.
  options.follow_rows = true;
  return options;
}

detail::Picture Session::draw(const detail::Display& display, Time now) {
  const detail::FrameData& frame = client_.frame(now);
  view_->draw(frame, stage_.begin_frame(display, frame.dt), stage_.speaker(), preferences_);
  return stage_.end_frame();
}

void Session::sample_input(void* input) {
  view_->input(stage_.controls(), client_, input);
  stage_.devices().end_sample();
}

}  // namespace tandem::host
