#include "plan.hpp"

#include <tandem/core/random.hpp>

namespace tandem::detail {
namespace {

// As shares of the view's span. A wider coarse range gives longer steps, but each shape more tiles.
constexpr double fine_share = 1.0 / 28;
constexpr double coarse_share = 1.0 / 5;
constexpr int field_tile_side = 8;
constexpr double screen_tiles_across = 48;

Float4 float4(double x, double y, double z, double w) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
          static_cast<float>(w)};
}
Float4 float4(Vec v, double z, double w) { return float4(v.x, v.y, z, w); }
Float4 float4(Colour colour, double w) { return float4(colour.red, colour.green, colour.blue, w); }

/// Light adds up in linear terms, for which squares are near enough.
Colour linear(Colour colour, double strength = 1) {
  const auto scaled = [strength](float value) {
    return static_cast<float>(value * value * strength);
  };
  return {.red = scaled(colour.red), .green = scaled(colour.green), .blue = scaled(colour.blue)};
}

double span_of(const Grid& grid) { return maths::sqrt(grid.size().x * grid.size().y) * grid.cell; }

/// A quad for each run of tiles that are `side` pixels wide. The shaders get `deep` as the local x.
Quads add_runs(Mesh& mesh, std::span<const TileRun> runs, Vec side) {
  const std::size_t first = mesh.batch().indices.size();
  for (const TileRun& run : runs) {
    if (!mesh.begin(4, {})) break;
    for (const int row : {run.row, run.row + 1}) {
      for (const int column : {run.first, run.first + run.count}) {
        mesh.vertex({column * side.x, row * side.y}, {run.deep ? 1 : 0, 0});
      }
    }
    mesh.bridge(0, 1, 2, 3);
  }
  return {.first = first, .count = mesh.batch().indices.size() - first};
}

/// Lays the tiles of one pass.
class Tiler {
 public:
  Tiler(Mesh& mesh, const Grid& pixels, int side) : mesh_(&mesh), pixels_(pixels), side_(side) {}

  /// Those of the last shape.
  std::span<const TileRun> runs() const { return runs_; }

  /// `thinning` is added to the shape's distance, which matters between `inner` and `outer`.
  ShapeDraw lay(const Shape& shape, double inner, double outer, double thinning = 0) {
    find_tiles(shape, pixels_.tiled(side_), inner - thinning, outer - thinning, runs_);
    ShapeDraw draw{.quads = add_runs(*mesh_, runs_, {side_, side_})};
    const std::span<const Circle> points = shape.points();
    draw.shape.form =
        float4(static_cast<double>(points.size()), shape.kind() == Shape::Kind::polygon ? 1 : 0,
               shape.softness() / pixels_.cell, thinning / pixels_.cell);
    std::ranges::transform(points, draw.shape.points.begin(), [this](const Circle& point) {
      return float4(pixels_.to_cells(point.centre), point.radius / pixels_.cell, 0);
    });
    return draw;
  }

 private:
  Mesh* mesh_;
  Grid pixels_;
  int side_;
  std::vector<TileRun> runs_;
};

/// Every ray runs between a light and the view, so the field holds both: nothing off screen that
/// could cast a shadow is missed.
Grid field_for(std::span<const Light> lights, Box region, double cell) {
  for (const Light& light : lights) {
    if (light.shadows) region = region.joined({light.at, light.at});
  }
  const Vec size = region.high - region.low;
  while (maths::max(size.x, size.y) / cell > max_field_side - 8) cell *= 2;
  return Grid::over(region.grown(cell), cell);
}

void plan_field(std::span<const Body> bodies, LitPicture& picture) {
  Tiler tiler(picture.backdrop, picture.field, field_tile_side);
  for (const Body& body : bodies) {
    if (body.surface.shadow <= 0) continue;
    const double thinning = (1 - body.surface.shadow) * (body.dome().radius + picture.fine_range);
    const ShapeDraw draw =
        tiler.lay(body.shape, -picture.fine_range, picture.coarse_range, thinning);
    if (draw.quads.count > 0) picture.occluders.push_back(draw);
  }
}

/// Maps the light's texels to a layer of noise that repeats every `size` units, and that the camera
/// passes at `parallax` times the speed of the world.
Float4 cloud_layer(const LitPicture& picture, double size, double parallax, Vec drift,
                   double extra) {
  const Vec corner = picture.light.origin - (picture.screen.origin * (1 - parallax));
  const Vec offset = (corner / size) + drift;
  return float4(picture.light.cell / size, extra, offset.x - std::floor(offset.x),
                offset.y - std::floor(offset.y));
}

void plan_lights(const LitRequest& request, LitPicture& picture) {
  const Grid& grid = picture.light;
  const double span = span_of(picture.screen);
  LightUniforms& uniforms = picture.lights;
  // A shadow's edge that is sharper than either grid would show its steps.
  const double least_penumbra = maths::max(0.8, 0.5 * picture.field.cell / grid.cell);
  uniforms.ranges = float4(picture.fine_range / grid.cell, picture.coarse_range / grid.cell,
                           least_penumbra, static_cast<double>(request.lights.size()));
  uniforms.ambient = float4(linear(request.ambient), request.haze.clouds);
  uniforms.to_cloud = cloud_layer(picture, 2.3 * span, 0.35, Vec{0.0011, 0.0004} * request.seconds,
                                  request.haze.density);
  uniforms.to_wisp = cloud_layer(picture, 1.1 * span, 0.6, Vec{-0.002, 0.003} * request.seconds, 0);
  std::ranges::transform(request.lights, uniforms.sources.begin(), [&](const Light& light) {
    // A penumbra must fit in the depth that the field holds.
    const double radius = maths::clamp(light.radius, 0, 0.8 * picture.fine_range) / grid.cell;
    const double inverse_reach = grid.cell / light.reach;
    return LightUniforms::Source{
        .place = float4(grid.to_cells(light.at), inverse_reach * inverse_reach,
                        light.shadows ? radius : -1),
        .colour = float4(linear(light.colour), light.strength)};
  });
}

SurfaceUniforms surface_of(const Body& body, const LitRequest& request, const Grid& screen) {
  const Surface& surface = body.surface;
  const Circle dome = body.dome();
  const Vec place = Random(static_cast<std::uint64_t>(surface.seed)).point(0.5);
  SurfaceUniforms uniforms{
      .dome = float4(screen.to_cells(dome.centre), screen.cell / dome.radius,
                     maths::max(surface.bevel / screen.cell, 1)),
      .ground = float4(linear(surface.colour), surface.glow),
      .accent = float4(linear(surface.accent), surface.outline / screen.cell),
      .outline =
          float4(surface.outline_colour, surface.outline > 0 ? surface.outline_colour.alpha : 0),
      .pattern = float4(surface.patches, surface.bands, surface.veins, surface.craters),
      .placing = float4(direction(surface.angle), place.x, place.y)};
  const std::array<Light, 4> keys = key_lights(body, request.lights, request.bodies);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].strength == 0) continue;
    const Vec2<float> at = screen.to_cells(keys[i].at);
    const Colour colour = linear(keys[i].colour, keys[i].strength);
    uniforms.key_x[i] = at.x;
    uniforms.key_y[i] = at.y;
    uniforms.key_inverse_reach[i] = static_cast<float>(screen.cell / keys[i].reach);
    uniforms.key_red[i] = colour.red;
    uniforms.key_green[i] = colour.green;
    uniforms.key_blue[i] = colour.blue;
  }
  return uniforms;
}

void plan_screen(const LitRequest& request, LitPicture& picture) {
  const Grid& screen = picture.screen;
  const int side = static_cast<int>(std::ceil(span_of(screen) / screen.cell / screen_tiles_across));
  Tiler tiler(picture.body_tiles, screen, side);
  Cover cover(screen.tiled(side));
  for (const Body& body : request.bodies) {
    const double edge = maths::max(body.surface.bevel, body.surface.outline) + (2 * screen.cell);
    const ShapeDraw tiles = tiler.lay(body.shape, -maths::max(edge, screen.cell), screen.cell);
    if (tiles.quads.count == 0) continue;
    picture.bodies.push_back({tiles, surface_of(body, request, screen)});
    cover.add(tiler.runs());
  }
  picture.haze = add_runs(picture.backdrop, cover.open(), {side, side});
}

}  // namespace

void plan_lighting(LitRequest& request, const Grid& screen, Resolution resolution,
                   LitPicture& picture) {
  const double span = span_of(screen);
  const double light_cell = span / resolution.light;
  picture.screen = screen;
  picture.fine_range = span * fine_share;
  picture.coarse_range = span * coarse_share;
  picture.light = Grid::over(screen.box().grown(light_cell), light_cell);
  choose_lights(request.lights, screen.box());
  picture.field = field_for(request.lights, picture.light.box(), span / resolution.field);
  choose_bodies(request.bodies, screen.box(), picture.field.box().grown(picture.coarse_range));

  picture.backdrop.clear();
  picture.occluders.clear();
  picture.body_tiles.clear();
  picture.bodies.clear();
  picture.light_quad = add_runs(picture.backdrop, {{TileRun{.count = 1}}}, picture.light.size());
  plan_screen(request, picture);
  plan_field(request.bodies, picture);
  plan_lights(request, picture);
}

}  // namespace tandem::detail
