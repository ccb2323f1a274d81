#include "cast.hpp"

#include <algorithm>
#include <cstddef>

namespace tandem::detail {
namespace {

double gap_between(const Box& a, const Box& b) {
  return length({maths::max(0, maths::max(a.low.x - b.high.x, b.low.x - a.high.x)),
                 maths::max(0, maths::max(a.low.y - b.high.y, b.low.y - a.high.y))});
}

double size_of(const Shape& shape) { return distance(shape.bounds().low, shape.bounds().high); }

/// Only for ranking lights: the shaders have the curve that is seen.
double brightness_at(const Light& light, double away) {
  const double left = maths::max(0, 1 - (away / light.reach));
  return light.strength * left * left;
}

/// Drops what has no positive weight, and then the lightest until `most` are left.
template <class Item, class Weigh>
void keep_heaviest(std::vector<Item>& items, std::size_t most, const Weigh& weigh) {
  std::erase_if(items, [&](const Item& item) { return !(weigh(item) > 0); });
  if (items.size() <= most) return;
  std::vector<double> weights(items.size());
  std::ranges::transform(items, weights.begin(), weigh);
  const auto cut = weights.end() - static_cast<std::ptrdiff_t>(most);
  std::ranges::nth_element(weights, cut);
  const double least = *cut;
  auto ties = std::count(cut, weights.end(), least);
  std::erase_if(items, [&](const Item& item) {
    const double weight = weigh(item);
    return weight < least || (weight == least && ties-- <= 0);
  });
}

/// The share of a light that reaches a dome, past the bodies that are large enough to matter.
double exposure(const Body& body, const Circle& dome, Vec light, std::span<const Body> bodies) {
  const Vec way = light - dome.centre;
  const Box corridor = Box::between(dome.centre, light).grown(dome.radius);
  double share = 1;
  for (const Body& other : bodies) {
    const Box& bounds = other.shape.bounds();
    if (&other == &body || size_of(other.shape) < dome.radius || !bounds.overlaps(corridor))
      continue;
    const Vec middle = (bounds.low + bounds.high) / 2;
    const double along =
        maths::clamp(dot(middle - dome.centre, way) / (dot(way, way) + 1e-9), 0, 1);
    // The rays from the light to the dome's two sides are this far from the middle one.
    const double spread = dome.radius * (1.05 - along);
    const double open = 0.5 + (other.shape.distance(dome.centre + (way * along)) / (2 * spread));
    share *= maths::lerp(1, maths::clamp(open, 0, 1), other.surface.shadow);
  }
  return share;
}

}  // namespace

Circle Body::dome() const {
  const std::span<const Circle> points = shape.points();
  const bool polygon = shape.kind() == Shape::Kind::polygon;
  Circle dome;
  double total = 0;
  for (const Circle& point : points) {
    const double weight = polygon ? 1 : (point.radius * point.radius) + 1e-9;
    total += weight;
    dome.centre += (point.centre - dome.centre) * (weight / total);
  }
  for (const Circle& point : points) {
    dome.radius = maths::max(dome.radius, distance(point.centre, dome.centre) + point.radius);
  }
  if (polygon) dome.radius += shape.softness();
  return dome;
}

void choose_lights(std::vector<Light>& lights, const Box& view) {
  keep_heaviest(lights, max_lights, [&view](const Light& light) {
    return brightness_at(light, gap_between({light.at, light.at}, view)) * light.reach;
  });
}

void choose_bodies(std::vector<Body>& bodies, const Box& view, const Box& region) {
  const double span = distance(view.low, view.high);
  keep_heaviest(bodies, max_bodies, [&](const Body& body) {
    if (!body.shape.bounds().overlaps(region)) return 0.0;
    // Whatever is on screen comes before whatever only casts a shadow onto it.
    const double size = size_of(body.shape);
    const double gap = gap_between(body.shape.bounds(), view);
    return (gap == 0 ? 1 : 0) + (size / (size + span + gap));
  });
}

std::array<Light, 4> key_lights(const Body& body, std::span<const Light> lights,
                                std::span<const Body> bodies) {
  struct Ranked {
    Light light{.strength = 0};
    double weight = 0;
  };
  const Circle dome = body.dome();
  std::array<Ranked, 5> best;
  for (Light light : lights) {
    const double away = maths::max(0, distance(light.at, dome.centre) - dome.radius);
    if (away >= light.reach) continue;
    if (light.shadows) light.strength *= exposure(body, dome, light.at, bodies);
    // A small light covers little of a large dome.
    Ranked entry{light,
                 brightness_at(light, away) * light.reach / (light.reach + (4 * dome.radius))};
    for (Ranked& place : best) {
      if (entry.weight > place.weight) std::swap(entry, place);
    }
  }
  std::array<Light, 4> keys;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = best[i].light;
    if (best[i].weight == 0) continue;
    keys[i].strength *= maths::min(1, 2 * (1 - (best.back().weight / best[i].weight)));
  }
  return keys;
}

}  // namespace tandem::detail
