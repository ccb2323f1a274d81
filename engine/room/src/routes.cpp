#include "routes.hpp"

#include <algorithm>
#include <utility>

namespace tandem::detail {
namespace {

constexpr Duration hello_interval = 200ms;
constexpr Duration least_distrust = 500ms;
constexpr Duration greatest_distrust = 30s;

}  // namespace

void Routes::send(Bytes datagram) {
  if (Transport* transport = current()) transport->send(datagram);
}

bool Routes::congested() const { return current() == nullptr || current()->congested(); }

void Routes::attach(Transport& transport) { route_of(transport) = {&transport}; }

void Routes::detach(Transport& transport) {
  if (has(transport)) route_of(transport) = {};
}

Transport* Routes::current() const {
  for (const Route& route : routes_) {
    if (route.welcomed) return route.transport;
  }
  return nullptr;
}

bool Routes::has_ungreeted() const {
  return std::ranges::any_of(routes_, [](const Route& route) {
    return route.transport != nullptr && !route.welcomed && route.next_hello == Time::min();
  });
}

Transport* Routes::take_any() {
  for (Route& route : routes_) {
    if (route.transport != nullptr) return std::exchange(route, {}).transport;
  }
  return nullptr;
}

void Routes::welcome(const Transport& transport, bool alone) {
  if (alone) routes_[datagrams].welcomed = false;
  Route& route = route_of(transport);
  route.welcomed = route.was_welcomed = true;
}

void Routes::forget_welcomes() {
  for (Route& route : routes_) route.welcomed = route.was_welcomed = false;
}

void Routes::fall_back(Time now) {
  if (!routes_[datagrams].welcomed || !routes_[stream].welcomed) return;
  // Some networks pass a hello but not a snapshot, and play must not keep going back to those.
  const bool relapse = now - fell_back_ < distrust_ + 5s;
  distrust_ = std::clamp(relapse ? 2 * distrust_ : 0ms, least_distrust, greatest_distrust);
  fell_back_ = now;
  routes_[datagrams].welcomed = false;
  routes_[datagrams].next_hello = now + distrust_;
}

Transport* Routes::next_to_greet(Time now, bool urgent) {
  for (Route& route : routes_) {
    if (route.transport == nullptr || now < route.next_hello || (route.welcomed && !urgent))
      continue;
    route.next_hello = now + hello_interval;
    return route.transport;
  }
  return nullptr;
}

}  // namespace tandem::detail
