#include "application.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "menu/paint.hpp"

namespace tandem::detail::desktop {
namespace {

Time real_time() {
  return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

/// Pixels to draw for a point, where the display has `native`.
double density_for(Quality quality, double native) {
  struct Limits {
    double most;
    double share;
  };
  constexpr std::array<Limits, 3> limits{{{3, 1}, {1.5, 0.85}, {1, 0.7}}};
  const auto [most, share] = limits[static_cast<std::size_t>(quality)];
  return std::min(most, share * native);
}

Options with_server(Options options, const Choices& choices) {
  if (options.url.empty()) {
    const bool usable = address_problem(choices.server).empty();
    options.url = server_url(usable ? choices.server : default_server);
  }
  return options;
}

}  // namespace

Application::Application(const Program& program, Options options, Profile& profile)
    : program_(&program),
      options_(with_server(std::move(options), profile.choices())),
      profile_(&profile),
      window_(std::string(program.name), options_.size),
      menus_(program, first_request(), profile, fonts_, actions()),
      form_([this] { return menus_.lay_out(window_.size()); }, fonts_),
      input_(menus_, form_, pads_),
      platform_(fonts_, speaker_, pads_, profile, menus_),
      menu_stage_(platform_),
      presenter_(window_) {}

Menus::Actions Application::actions() {
  const auto close_field = [this](std::string_view line) {
    stay_->session().stage().devices().close_field(line);
  };
  const auto leave = [this] {
    report_ = stay_->report();
    report_.connected = false;
    stay_->leave();
  };
  return {.play = [this](const JoinRequest& request) { play(request); },
          .leave = leave,
          .quit = [this] { quitting_ = true; },
          .forget_login = [this] { options_.login.clear(); },
          .copy = [](const std::string& text) { SDL_SetClipboardText(text.c_str()); },
          .close_field = close_field};
}

JoinRequest Application::first_request() const {
  JoinRequest request{.game = options_.game,
                      .name = options_.name.value_or(profile_->choices().name),
                      .server = options_.url,
                      .room = options_.room};
  if (request.game != nullptr && !options_.alone)
    request.way = main_way(*request.game, request.room);
  return request;
}

InputRouter::Target Application::target() {
  return {.game = in_play_ ? &stay_->session().stage().devices() : nullptr,
          .screen = window_.size(),
          .scale = window_.scale()};
}

void Application::run() {
  if (options_.plays_at_once()) {
    menus_.join(first_request());
  } else if (options_.length) {
    deadline_ = real_time() + *options_.length;
  }
  while (!quitting_ && !(deadline_ && real_time() >= *deadline_)) {
    take_events();
    if (stay_) follow_stay();
    follow_menus();
    if (wants_frame() && real_time() >= next_frame_ && presenter_.idle()) draw();
    if (real_time() >= next_save_) {
      profile_->save_in_background();
      next_save_ = real_time() + 1s;
    }
    wait();
  }

  if (stay_) report_ = stay_->report();
  presenter_.wait_until_idle();
  if (!options_.screenshot.empty()) draw(&screenshot_);
  if (stay_) stay_->leave();
  presenter_.wait_until_idle();
}

void Application::play(const JoinRequest& request) {
  platform_.serve(request.game->name);
  stay_ = std::make_unique<Stay>(request, options_, platform_, *profile_);
}

void Application::take_events() {
  SDL_Event event;
  while (SDL_PollEvent(&event) != 0) {
    redraw_menus();
    if (event.type == SDL_QUIT) {
      quitting_ = true;
    } else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F11) {
      Choices choices = profile_->choices();
      choices.full_screen = !window_.full_screen();
      if (event.key.repeat == 0) profile_->choose(choices);
    } else {
      input_.handle(event, target());
    }
    if (stay_ && stay_->farewell()) end_stay();
  }
  if (input_.update(target(), real_time())) redraw_menus();
}

void Application::follow_stay() {
  stay_->link().pause(in_play_ && (!window_.visible() || (menus_.modal() && !menus_.typing())));
  stay_->poll();
  if (stay_->farewell()) return end_stay();
  if (!stay_->seated()) return;
  if (!std::exchange(in_play_, true)) {
    way_back_.reset();
    menus_.seated(stay_->session().client().room_code());
    if (options_.length && !deadline_) deadline_ = real_time() + *options_.length;
  }
  menus_.reconnecting(stay_->trouble());
  platform_.set_pad_in_hand(target().game->device() == Device::gamepad);
}

void Application::end_stay() {
  const Farewell farewell = *stay_->farewell();
  if (farewell.ending != Ending::left) report_ = stay_->report();
  const bool travelled = farewell.ending == Ending::travelled;
  const std::optional<JoinRequest> next = travelled ? stay_->next_stay(*program_) : std::nullopt;
  if (travelled && !way_back_) way_back_ = stay_->way_back();
  if (!next && way_back_) menus_.retry_with(*std::exchange(way_back_, std::nullopt));
  menus_.ended(farewell);
  redraw_menus();
  // The game's text has taken the place of the menus'.
  if (std::exchange(in_play_, false)) menus_lost_text_ = true;
  presenter_.wait_until_idle();
  ended_stay_ = std::move(stay_);
  if (ended_stay_->seated()) ended_stay_.reset();
  if (next) return menus_.join(*next);

  if (!options_.length || !options_.plays_at_once()) return;
  quitting_ = true;
  if (farewell.ending == Ending::left) return;
  const Notice notice = notice_of(farewell);
  failure_ = notice.title + ": " + notice.text;
}

void Application::follow_menus() {
  window_.set_title(menus_.window_title());
  window_.show_crosshair(!menus_.modal() && !form_.highlights().hovered);
  const bool wanted = profile_->choices().full_screen;
  if (std::exchange(full_screen_, wanted) != wanted) window_.set_full_screen(wanted);

  // In play, an input method would take the game's keys. In the menus it stays on between fields,
  // or what is typed straight after a Tab would be lost.
  const bool takes_text = SDL_IsTextInputActive() == SDL_TRUE;
  if (!menus_.modal() && takes_text) SDL_StopTextInput();
  if (menus_.modal() && !takes_text) SDL_StartTextInput();
  const auto field = menus_.modal() ? form_.field() : std::nullopt;
  if (field && std::exchange(field_corner_, field->box.low) != field->box.low) {
    // Where an input method puts its candidates.
    const Vec2<int> low = field->box.low * window_.scale();
    const Vec2<int> size = (field->box.high - field->box.low) * window_.scale();
    const SDL_Rect area{low.x, low.y, size.x, size.y};
    SDL_SetTextInputRect(&area);
  }
}

bool Application::wants_frame() const {
  return window_.visible() && (in_play_ || menu_frames_due_ > 0);
}

Display Application::display() const {
  const Vec size = window_.size();
  double density = window_.pixels().x / size.x;
  if (in_play_) density = density_for(profile_->choices().quality, density);
  if (options_.low_quality) density = std::min(density, 1.0);
  return {.size = size, .density = density, .reduced_motion = !profile_->choices().shake};
}

void Application::draw(Bitmap* capture) {
  // A little early, so that where the display sets the pace, no frame misses its turn.
  const Duration interval = window_.refresh_interval();
  next_frame_ = std::max(next_frame_ + interval, real_time() + (interval / 2)) - 100us;
  const Display shown = display();
  Presenter::Job job{.points = shown.size, .pixels = window_.pixels(), .capture = capture};
  if (in_play_) {
    // A Renderer holds the text of one Stage, so the menus share the view's canvas.
    paint(form_, stay_->session().draw(shown, stay_->link().now()), fonts_, shown.density);
    job.picture = stay_->session().stage().end_frame();
  } else {
    if (std::exchange(menus_lost_text_, false)) menu_stage_.forget_textures();
    job.covers = paint(form_, menu_stage_.begin_frame(shown, 0), fonts_, shown.density);
    job.picture = menu_stage_.end_frame();
    // New text may not all have fitted into one frame.
    menu_frames_due_ = job.picture.new_regions.empty() ? menu_frames_due_ - 1 : 1;
  }
  presenter_.present(std::move(job));
}

void Application::wait() {
  // No one call waits for both SDL's events and a link's, so a stay looks at each in turn.
  if (stay_) return stay_->link().wait(window_.visible() ? 1ms : 20ms);
  SDL_WaitEventTimeout(nullptr, wants_frame() ? 2 : 50);
}

}  // namespace tandem::detail::desktop
