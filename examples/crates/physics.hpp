#pragma once

// Box2D keeps state of its own, so it cannot be a rule. It runs outside, on the server only, and
// what it sets is recorded, so a replay does without it.
#include <box2d/box2d.h>

#include <map>

#include "server.hpp"

namespace crates {

class Physics {
 public:
  Physics() {
    const Vec wall_size = pit_size * 2;  // thick, so that nothing is squeezed through
    for (const Vec side : {Vec{1, 0}, Vec{-1, 0}, Vec{0, 1}, Vec{0, -1}}) {
      b2BodyDef wall;
      wall.position = to_metres({side.x * pit_size.x * 1.5, side.y * pit_size.y * 1.5});
      b2PolygonShape shape;
      shape.SetAsBox(to_metres(wall_size.x / 2), to_metres(wall_size.y / 2));
      world_.CreateBody(&wall)->CreateFixture(&shape, 0);
    }
  }

  void tick(Door<CratesServer>& door) {
    std::erase_if(bodies_, [&](const auto& entry) {
      const bool gone = door.find<Toy>(entry.first) == nullptr;
      if (gone) world_.DestroyBody(entry.second);
      return gone;
    });
    for (const auto [id, owner, toy] : door.all<Toy>())
      if (!bodies_.contains(id)) bodies_[id] = make_body(toy);

    for (const auto [id, player, grip] : door.all<Grip>())
      if (bodies_.contains(grip.toy))
        pull(*bodies_[grip.toy], grip.spot, door.input(player).pointer);
    world_.Step(static_cast<float>(door.dt()), 8, 3);

    for (const auto [id, owner, toy] : door.all<Toy>()) {
      const b2Body& body = *bodies_[id];
      door.set(id, Toy{toy.kind, toy.radius, to_units(body.GetPosition()), body.GetAngle()});
    }
  }

 private:
  // Box2D is tuned for things of about a metre.
  static constexpr double units_per_metre = 80;
  static float to_metres(double units) { return static_cast<float>(units / units_per_metre); }
  static b2Vec2 to_metres(Vec v) { return {to_metres(v.x), to_metres(v.y)}; }
  static Vec to_units(b2Vec2 v) { return Vec{v.x, v.y} * units_per_metre; }

  b2Body* make_body(const Toy& toy) {
    b2BodyDef placing;
    placing.type = b2_dynamicBody;
    placing.position = to_metres(toy.pos);
    placing.angularDamping = 0.6F;
    b2CircleShape circle;
    circle.m_radius = to_metres(toy.radius.value());
    b2PolygonShape square;
    square.SetAsBox(circle.m_radius, circle.m_radius);

    b2FixtureDef material;
    material.shape = &square;
    if (toy.kind == Kind::ball) material.shape = &circle;
    material.density = 1;
    material.friction = 0.6F;
    material.restitution = toy.kind == Kind::ball ? 0.7F : 0.05F;
    b2Body* body = world_.CreateBody(&placing);
    body->CreateFixture(&material);
    return body;
  }

  // A damped spring. The toy keeps its speed when it is let go, and that is a throw.
  static void pull(b2Body& body, Vec spot, Vec hand) {
    constexpr float stiffness = 160, damping = 14;
    const b2Vec2 held = body.GetWorldPoint(to_metres(spot));
    const b2Vec2 velocity = body.GetLinearVelocityFromWorldPoint(held);
    const b2Vec2 acceleration = stiffness * (to_metres(hand) - held) - damping * velocity;
    body.ApplyForce(body.GetMass() * acceleration, held, true);
  }

  b2World world_{b2Vec2{0, 18}};
  std::map<Id, b2Body*> bodies_;
};

}  // namespace crates
