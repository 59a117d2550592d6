//! A character's stand-in for Godot's own physics, so that areas and ray casts see it.

use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::prelude::*;
use surefoot_game::{Character, Point};

use crate::convert::vector;

pub struct Proxy {
    server: Gd<PhysicsServer2D>,
    body: Rid,
    shape: Rid,
    size: Point,
    transform: Transform2D,
}

impl Proxy {
    pub fn new(node: &Gd<Node2D>, layer: u32, character: &Character) -> Option<Self> {
        let (mut server, space) = (PhysicsServer2D::singleton(), node.get_world_2d()?.get_space());
        let (body, shape) = (server.body_create(), server.rectangle_shape_create());
        server.body_set_mode(body, BodyMode::KINEMATIC);
        server.body_attach_object_instance_id(body, node.instance_id().to_i64().cast_unsigned());
        server.body_set_collision_layer(body, layer);
        server.body_set_collision_mask(body, 0);
        let mut proxy = Self {
            server,
            body,
            shape,
            size: Point::default(),
            transform: Transform2D::IDENTITY.scaled(Vector2::ZERO),
        };
        proxy.follow(character);
        proxy.server.body_add_shape(body, shape);
        proxy.server.body_set_space(body, space);
        Some(proxy)
    }

    pub fn rid(&self) -> Rid {
        self.body
    }

    pub fn follow(&mut self, character: &Character) {
        let (size, up) = (character.size(), vector(character.up()));
        if std::mem::replace(&mut self.size, size) != size {
            self.server.shape_set_data(self.shape, &vector(size * 0.5).to_variant());
        }
        let transform =
            Transform2D::from_cols(Vector2::new(-up.y, up.x), -up, vector(character.centre()));
        if std::mem::replace(&mut self.transform, transform) != transform {
            self.server.body_set_state(self.body, BodyState::TRANSFORM, &transform.to_variant());
        }
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.server.free_rid(self.body);
        self.server.free_rid(self.shape);
    }
}
