using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    public readonly unsafe partial struct Character
    {
        /// <summary>The clip that it is playing, once it has a sprite and has had a tick.</summary>
        public Playback? Animation
        {
            get
            {
                SfAnimation animation;
                Check(sf_character_animation(Game, Id, &animation, (nuint)sizeof(SfAnimation)));
                return Simulation.Handle.TextOrNull(animation.clip) is string clip ? new Playback(clip, animation) : null;
            }
        }

        /// <summary>
        /// Where to draw its feet, <paramref name="alpha"/> of the way from the previous tick to the latest.
        /// </summary>
        public Vec2 PositionAt(double alpha)
        {
            SfPoint position;
            Check(sf_character_position_at(Game, Id, alpha, &position));
            return position;
        }

        /// <summary>
        /// <see cref="PositionAt"/> in whole pixels, rounded together with what it rides so that it does not shimmer.
        /// </summary>
        public Vec2 PixelPositionAt(double alpha)
        {
            SfPoint position;
            Check(sf_character_pixel_position(Game, Id, alpha, &position));
            return position;
        }

        /// <summary>Chooses its clips from this sprite, or from none.</summary>
        public void SetSprite(SpriteClips? sprite)
        {
            Simulation.CheckOwner(sprite?.Owner ?? Simulation, "sprite");
            Check(sprite == null ? sf_character_clear_sprite(Game, Id) : sf_character_set_sprite(Game, Id, sprite.Id));
        }

        /// <summary>Sets a flag that its sprite's rows ask about.</summary>
        public void SetAnimationFlag(string name, bool on)
        {
            using var utf8 = new Utf8(name);
            Check(sf_character_set_animation_flag(Game, Id, utf8, on));
        }

        /// <summary>The frame to draw, once it has a sprite from a file and has had a tick.</summary>
        public Picture? GetPicture(double alpha = 1)
        {
            bool hasPicture;
            SfPicture picture;
            Check(sf_character_picture(Game, Id, alpha, &hasPicture, &picture, (nuint)sizeof(SfPicture)));
            return hasPicture ? new Picture(picture) : null;
        }

        /// <summary>Gives it a camera that shows this many pixels, or resizes the one that it has.</summary>
        public void SetCamera(double width, double height) => Check(sf_character_set_camera(Game, Id, width, height));

        /// <summary>Changes one number of its camera.</summary>
        /// <remarks>
        /// The keys are <c>offset_x</c>, <c>offset_y</c>, <c>dead_zone_left</c>, <c>dead_zone_top</c>, <c>dead_zone_right</c>,
        /// <c>dead_zone_bottom</c>, <c>look_ahead_x</c>, <c>look_ahead_y</c>, <c>max_look_ahead_x</c>, <c>max_look_ahead_y</c>,
        /// <c>look_ahead_time</c>, <c>lag_time</c>, <c>room_time</c>, <c>snap_time</c> and <c>headroom</c>. A negative number
        /// turns the last two off.
        /// </remarks>
        public void SetFraming(string key, double value)
        {
            using var utf8 = new Utf8(key);
            Check(sf_character_set_framing(Game, Id, utf8, value));
        }

        /// <summary>What its camera shows.</summary>
        public Box GetView(double alpha = 1)
        {
            SfRect view;
            Check(sf_character_view(Game, Id, alpha, &view));
            return view;
        }

        /// <summary>Sets whether to keep its probes, for <see cref="GetProbes"/>.</summary>
        public void SetProbing(bool probing) => Check(sf_character_set_probing(Game, Id, probing));

        /// <summary>
        /// The rays and boxes with which it felt for solids in its latest tick. Their role is <c>hit</c> or
        /// <c>miss</c>.
        /// </summary>
        /// <remarks>The next call, for any character of the simulation, reuses the span.</remarks>
        public ReadOnlySpan<Outline> GetProbes() => Simulation.Probes.Read(
            Simulation.Handle, this, static (it, first, size, capacity, count, points, pointCapacity, pointCount) =>
                sf_character_probes(it.Game, it.Id, first, size, capacity, count, points, pointCapacity, pointCount));
    }
}
