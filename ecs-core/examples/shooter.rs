//! A small shooter with no window: turrets keep 50,000 bullets in the air against waves of raiders.

use ecs_core::prelude::*;

const BULLETS: usize = 50_000;
const TURRETS: usize = 10;
const ARENA: f32 = 1_000.0;
const TICKS: u32 = 100;

#[derive(Clone, Copy, Default)]
struct Position {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Default)]
struct Velocity {
    x: f32,
    y: f32,
}

#[derive(Clone)]
struct Damage(u32);

#[derive(Clone)]
struct Health(u32);

#[derive(Clone, Default)]
struct Turret {
    angle: f32,
}

struct Killed;

#[derive(Default)]
struct Score {
    shots: usize,
    kills: usize,
}

define_world! {
    struct World {
        components {
            position: Position,
            #[requires(position)]
            velocity: Velocity,
            damage: Damage,
            health: Health,
            turret: Turret,
        }
        resources {
            score: Score,
        }
        events {
            killed: Killed,
        }
        archetypes {
            abstract Mover { position, velocity }
            Bullet: Mover { damage: Damage(1) }
            Raider: Mover { velocity: Velocity { x: 0.0, y: -2.0 }, health: Health(20) }
        }
    }
}

/// The turrets share whatever is left of the budget of bullets.
fn fire(
    mut turrets: Query<(&Position, &mut Turret)>,
    bullets: Query<&Damage>,
    mut score: ResMut<Score>,
    mut commands: Commands<World>,
) {
    let volley = ((BULLETS - bullets.iter().count()) / TURRETS).min(100);
    for (&position, turret) in &mut turrets {
        for _ in 0..volley {
            turret.angle = (turret.angle + 0.37) % std::f32::consts::PI;
            let (sin, cos) = turret.angle.sin_cos();
            commands.stamp_with::<Bullet>(move |bullet| {
                bullet.position = position;
                bullet.velocity = Velocity { x: cos * 5.0, y: sin * 5.0 };
            });
        }
        score.shots += volley;
    }
}

fn fly(mut movers: Query<(&mut Position, &Velocity)>) {
    movers.for_each(|(position, velocity)| {
        position.x += velocity.x;
        position.y += velocity.y;
    });
}

/// A bullet is spent on the first living raider that it touches.
fn strike(
    bullets: Query<(Entity, &Position, &Damage)>,
    mut raiders: Query<(Entity, &Position, &mut Health)>,
    mut killed: EventsMut<Killed>,
    mut commands: Commands<World>,
) {
    for (bullet, at, damage) in &bullets {
        let touched = raiders.iter_mut().find(|(_, position, health)| {
            health.0 > 0 && (position.x - at.x).abs() < 8.0 && (position.y - at.y).abs() < 8.0
        });
        if let Some((raider, _, health)) = touched {
            commands.despawn(bullet);
            health.0 = health.0.saturating_sub(damage.0);
            if health.0 == 0 {
                commands.despawn(raider);
                killed.send(Killed);
            }
        }
    }
}

fn cull(movers: Query<(Entity, &Position), With<Velocity>>, mut commands: Commands<World>) {
    let arena = 0.0..=ARENA;
    for (entity, position) in &movers {
        if !arena.contains(&position.x) || !arena.contains(&position.y) {
            commands.despawn(entity);
        }
    }
}

/// Each kill makes later raiders tougher.
fn escalate(
    killed: Events<Killed>,
    mut score: ResMut<Score>,
    mut raider: ResMut<Template<Raider>>,
) {
    for _ in killed.this_tick() {
        score.kills += 1;
        raider.health.0 += 5;
    }
}

fn main() {
    let mut world = World::new();
    world.spawn_batch(
        (0..TURRETS).map(|i| (Position { x: 50.0 + 100.0 * i as f32, y: 0.0 }, Turret::default())),
    );

    let mut peak = 0;
    for tick in 0..TICKS {
        if tick % 40 == 0 {
            world.stamp_many::<Raider>(3, |i, raider| {
                raider.position = Position { x: 250.0 * (i + 1) as f32, y: 300.0 };
            });
        }
        world.run(fire);
        peak = peak.max(world.query::<&Damage>().count());
        world.run(fly);
        world.run(strike);
        world.run(cull);
        world.run(escalate);
        world.end_tick();
    }

    let Score { shots, kills } = world.resource::<Score>();
    println!("{shots} shots, {kills} kills, at most {peak} bullets in the air");
    assert_eq!(peak, BULLETS);
    assert!(*kills > 0);
}
