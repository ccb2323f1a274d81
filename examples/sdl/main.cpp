// Duel from a plain SDL loop, with none of Tandem's rendering: duel-sdl [URL] [NAME]
#include <SDL.h>

#include <array>
#include <cstdio>
#include <exception>

#include <tandem/client.hpp>

#include "../duel/rules.hpp"

namespace {
using namespace duel;

constexpr int arena_side = 1080;

SDL_FPoint on_screen(Vec pos) {
  return {static_cast<float>(pos.x + (arena_side / 2.0)),
          static_cast<float>(pos.y + (arena_side / 2.0))};
}

SDL_Color colour_for(PlayerId owner, PlayerId me) {
  return owner == me ? SDL_Color{92, 200, 255, 255} : SDL_Color{255, 120, 90, 255};
}

Input read_controls(SDL_Renderer* renderer, const Ship* me) {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  SDL_Point mouse{};
  const bool clicking = (SDL_GetMouseState(&mouse.x, &mouse.y) & SDL_BUTTON_LMASK) != 0;
  SDL_FPoint pointer{};
  SDL_RenderWindowToLogical(renderer, mouse.x, mouse.y, &pointer.x, &pointer.y);
  const SDL_FPoint ship = on_screen(me != nullptr ? Vec{me->pos} : Vec{});
  return {.move = {keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A],
                   keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W]},
          .aim = unit(Vec{pointer.x - ship.x, pointer.y - ship.y}, {1, 0}),
          .fire = clicking || keys[SDL_SCANCODE_SPACE] != 0};
}

void draw_dart(SDL_Renderer* renderer, Vec pos, double heading, double size, SDL_Color colour) {
  const auto corner = [&](double turn) {
    return SDL_Vertex{on_screen(pos + (direction(heading + turn) * size)), colour, {}};
  };
  const std::array corners{corner(0), corner(2.5), corner(-2.5)};
  SDL_RenderGeometry(renderer, nullptr, corners.data(), corners.size(), nullptr, 0);
}

void draw(SDL_Renderer* renderer, const Frame<Duel>& frame) {
  SDL_SetRenderDrawColor(renderer, 9, 13, 28, 255);
  SDL_RenderClear(renderer);
  for (const auto [id, owner, shot] : frame.all<Shot>()) {
    draw_dart(renderer, shot.pos, shot.heading, 8, colour_for(owner, frame.me()));
  }
  for (const auto [id, owner, ship] : frame.all<Ship>()) {
    draw_dart(renderer, ship.pos, ship.facing, 28, colour_for(owner, frame.me()));
    const SDL_FPoint corner = on_screen(ship.pos - Vec{24, 44});
    const SDL_FRect health{corner.x, corner.y, 16.0F * ship.hp, 6};
    SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
    SDL_RenderFillRectF(renderer, &health);
  }
  SDL_RenderPresent(renderer);
}

int play(SDL_Renderer* renderer, const char* url, const char* name) {
  Client<Duel> client({.url = url, .name = name});
  while (client.status() != ClientStatus::closed) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) client.leave();
    }
    const Frame<Duel> frame = client.frame();
    client.hold(read_controls(renderer, frame.find<Ship>(frame.me())));
    draw(renderer, frame);
    client.wait(4ms);  // In case the display does not set the pace.
  }
  std::printf("%s\n", client.reason().c_str());
  return client.ending() == Ending::left ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(720, 720, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
    std::fprintf(stderr, "duel-sdl: %s\n", SDL_GetError());
    return 1;
  }
  SDL_SetWindowTitle(window, "Duel");
  SDL_RenderSetLogicalSize(renderer, arena_side, arena_side);

  int status = 1;
  try {
    status =
        play(renderer, argc > 1 ? argv[1] : "http://127.0.0.1:8080/duel/", argc > 2 ? argv[2] : "");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "duel-sdl: %s\n", error.what());
  }
  SDL_Quit();
  return status;
}
