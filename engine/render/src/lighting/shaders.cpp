#include "shaders.hpp"

#include "lit_picture.hpp"

namespace tandem::detail::shaders {

static_assert(sizeof(ShapeUniforms) == 9 * sizeof(Float4) &&
                  sizeof(SurfaceUniforms) == 12 * sizeof(Float4) &&
                  sizeof(LightUniforms) == 68 * sizeof(Float4),
              "The shaders declare arrays of these sizes");

const char* const vertex = R"(#version 300 es
layout(location = 0) in vec4 place;
uniform vec4 to_clip;
out vec2 pixel;
flat out float deep;
void main() {
  gl_Position = vec4(place.xy * to_clip.xy + to_clip.zw, 0, 1);
  pixel = place.xy;
  deep = place.z;
})";

// All is highp: a phone's mediump cannot tell one pixel from the next. `to_source` maps a pixel to
// the texture of the pass before. `dither` is up to half a step of an 8-bit channel, either way.
const char* const preamble = R"(#version 300 es
precision highp float;
precision highp sampler2D;
uniform sampler2D source;
uniform sampler2D noise;
uniform vec4 to_source;
in vec2 pixel;
flat in float deep;
out vec4 result;
vec4 read_source(vec2 at) { return textureLod(source, at * to_source.xy + to_source.zw, 0.); }
float dither() { return (fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))) - .5) / 255.; }
#define FADE(squared) ((1. - squared) * (1. - squared) / (1. + 22. * squared))
)";

// A draw call has one shape, in uniforms, which a phone reads much faster than a buffer or texture.
#define TANDEM_DISTANCE(...) #__VA_ARGS__ "\n"
const char* const shapes = R"(
uniform vec4 shape_data[9];
#define Scalar float
#define Vec vec2
#define ShapeRef int
int point_count(ShapeRef shape) { return int(shape_data[0].x); }
bool is_polygon(ShapeRef shape) { return shape_data[0].y > 0.; }
Scalar softness_of(ShapeRef shape) { return shape_data[0].z; }
Vec point_of(ShapeRef shape, int i) { return shape_data[i + 1].xy; }
Scalar radius_of(ShapeRef shape, int i) { return shape_data[i + 1].z; }
)"
#include <tandem/geometry/detail/distance.inc>
                           R"(
float distance_here() {
  if (deep > 0.) return -1e4;
  return shape_distance(0, pixel) + shape_data[0].w;
}
)";
#undef TANDEM_DISTANCE

// Eight bits are all that every phone can render to and filter, so the distance is kept twice: red
// is fine and ends near the surface, and green is coarse. Blending keeps the least of each.
const char* const field = R"(
uniform vec4 values[1];
#define fine values[0].x
#define coarse values[0].y
void main() {
  result = vec4((distance_here() + fine) / vec2(2. * fine, fine + coarse), 0, 1);
})";

// A ray runs from the light, so that neighbours along it take the same steps and their errors look
// like rays too. It is the axis of a cone that narrows from the light's radius to the pixel, and
// the light is dimmed by the deepest that any body cuts into that cone. Its steps are forced to
// grow as they run out, so it always arrives. A texel just inside a body is lit as if it were on
// the surface, or filtering would darken the body's lit side.
//
// Where lights meet, the hue leans to the strongest, as a plain sum would turn grey. Faint light is
// made fainter, which deepens shadows.
const char* const light = R"(
uniform vec4 values[68];
#define fine values[0].x
#define coarse values[0].y
#define least_penumbra values[0].z
#define light_count int(values[0].w)
#define ambient values[1].rgb
#define clouds values[1].a
#define to_cloud values[2]
#define density values[2].y
#define to_wisp values[3]
const float steps = 16.;

float clearance(vec2 at) {
  vec2 both = read_source(at).rg * vec2(2. * fine, .99 * (fine + coarse)) - fine;
  return max(both.x, both.y);
}

float visibility(vec2 from, float radius, float lift) {
  float whole = max(distance(from, pixel), .001);
  vec2 back = (from - pixel) / whole;
  float widening = max(radius - least_penumbra, 0.) / whole;
  float left = whole;
  float open = 1.;
  for (float taken = 0.; taken < steps && left > 0. && open > -1.; ++taken) {
    float room = clearance(pixel + back * left) + max(lift - .1 * left, 0.);
    float cone = least_penumbra + widening * left;
    open = min(open, room / cone);
    float haste = taken / steps;
    left -= max(max(.9 * abs(room), .5 * cone), left / (steps - taken) * (.1 + haste * haste));
  }
  return smoothstep(-1., 1., open);
}

void main() {
  float here = clearance(pixel);
  float lift = max(least_penumbra - here, 0.);
  int count = here < -min(3. * least_penumbra, .97 * fine) ? 0 : light_count;
  vec3 hue = vec3(0);
  float total = 0.;
  float weights = 1e-12;
  for (int i = 0; i < count; ++i) {
    vec4 place = values[4 + 2 * i];
    float squared = dot(place.xy - pixel, place.xy - pixel) * place.z;
    if (squared < 1.) {
      vec4 colour = values[5 + 2 * i];
      float share = colour.a * FADE(squared);
      if (place.w >= 0.) share *= visibility(place.xy, place.w, lift);
      hue += colour.rgb * (share * share);
      weights += share * share;
      total += share;
    }
  }
  vec2 wisp = textureLod(noise, pixel * to_wisp.x + to_wisp.zw, 0.).rg - .5;
  float cloud = textureLod(noise, pixel * to_cloud.x + to_cloud.zw + .05 * wisp, 0.).r - .5;
  float thickness = exp2(clouds * (4.5 * cloud + 1.8 * wisp.y));
  total *= density * thickness;
  vec3 sum = ambient * thickness + hue / weights * (total * total / (total + .1));
  float peak = max(sum.r, max(sum.g, sum.b));
  result = vec4(sqrt((sum + .04 * peak * peak) / (1. + peak + .04 * peak * peak)) + dither(), 1);
})";

const char* const haze = R"(
void main() { result = vec4(read_source(pixel).rgb + dither(), 1); })";

// The dome is shaded by four lights at once, one in each component. The bevel takes the colour of
// the haze just outside it, which brings every other light and every shadow.
const char* const body = R"(
uniform vec4 values[12];
#define centre values[0].xy
#define inverse_radius values[0].z
#define bevel values[0].w
#define ground values[1].rgb
#define glow values[1].a
#define accent values[2].rgb
#define outline_width values[2].a
#define outline values[3]
#define pattern values[4]
#define axis values[5].xy
#define noise_place values[5].zw

vec3 key_light(vec3 normal) {
  vec4 x = values[6] - pixel.x;
  vec4 y = values[7] - pixel.y;
  vec4 squared = x * x + y * y + 1.;
  vec4 facing = max((x * normal.x + y * normal.y) * inversesqrt(squared) + .2 * normal.z, 0.);
  squared = min(squared * values[8] * values[8], 1.);
  return (facing * FADE(squared)) * mat3x4(values[9], values[10], values[11]);
}

void main() {
  float depth = -distance_here();
  vec2 outward = vec2(-dFdx(depth), dFdy(depth));
  vec2 across = (pixel - centre) * inverse_radius;
  float height = sqrt(max(1. - .92 * dot(across, across), .01));
  vec2 slope = across;
  vec3 albedo = ground;
  vec3 shine = vec3(0);

  if (pattern != vec4(0)) {
    mat2 turn = mat2(axis.x, -axis.y, axis.y, axis.x);
    vec2 map = turn * across / (1. + .7 * height);
    vec4 grain = textureLod(noise, .55 * map + noise_place, 0.) - .5;
    float wave = abs(fract(3.3 * map.y + .7 * grain.r + noise_place.x) - .5) + .5 * grain.g;
    float marked = pattern.x * smoothstep(.01, .035, grain.r) + pattern.y * smoothstep(.12, .38, wave);
    albedo = mix(ground, accent, min(marked, 1.)) * (1. + .9 * grain.g);
    float vein = max(1. - 22. * abs(grain.r + .3 * grain.g), 0.);
    shine = accent * (pattern.z * vein * vein * vein);
    slope -= 2.2 * pattern.w * (grain.ba * turn);
  }

  float rim = clamp(1. - depth / bevel, 0., 1.);
  rim *= rim;
  vec3 light = 4. * key_light(normalize(vec3(slope + outward * rim, height)));
  light = mix(light, vec3(dot(light, vec3(.33))), .55);
  if (rim > 0.) {
    vec3 outside = read_source(pixel + outward * (depth + 3.)).rgb;
    outside *= outside * rim;
    light += 7. * outside;
    shine += 1.6 * outside * rim;
  }
  light *= 1.6 / (1. + max(light.r, max(light.g, light.b)));
  vec3 lit = albedo * (glow * (.2 + .8 * height - .4 * slope.y * (1. - glow)) + light * (1. - .75 * glow));
  vec3 colour = sqrt(max(lit + shine, 0.)) + dither();
  colour = mix(colour, outline.rgb, outline.a * clamp(outline_width + .5 - depth, 0., 1.));
  result = vec4(min(colour, 1.), 1) * clamp(depth + .5, 0., 1.);
})";

}  // namespace tandem::detail::shaders
