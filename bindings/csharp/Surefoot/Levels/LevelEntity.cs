namespace Surefoot
{
    /// <summary>A Tiled object or an LDtk entity, as the file places it.</summary>
    public readonly struct LevelEntity
    {
        internal unsafe LevelEntity(NativeHandle handle, in SfEntity it)
        {
            Id = it.id;
            Name = handle.Text(it.name);
            Class = handle.Text(it.class_name);
            Role = handle.TextOrNull(it.role);
            Feet = it.feet;
            Bounds = it.bounds;
        }

        /// <summary>The id by which events, edits and properties name it.</summary>
        public ulong Id { get; }

        /// <summary>Its name in the editor.</summary>
        public string Name { get; }

        /// <summary>Tiled's class, or LDtk's identifier.</summary>
        public string Class { get; }

        /// <summary>What Surefoot makes of it, such as <c>goal</c>. Null is one of your own, such as an enemy.</summary>
        public string? Role { get; }

        /// <summary>Where a character that it stands for has its feet.</summary>
        public Vec2 Feet { get; }

        /// <summary>The smallest rectangle that holds it.</summary>
        public Box Bounds { get; }
    }

    /// <summary>What a <see cref="LevelProperty"/> holds.</summary>
    public enum PropertyKind
    {
        /// <summary>It is not set.</summary>
        None = (int)SfValue.None,
        /// <summary><see cref="LevelProperty.IsTrue"/>.</summary>
        Bool = (int)SfValue.Bool,
        /// <summary><see cref="LevelProperty.Number"/>.</summary>
        Number = (int)SfValue.Number,
        /// <summary><see cref="LevelProperty.Text"/>: also a path, or the name of an enum's value.</summary>
        Text = (int)SfValue.Text,
        /// <summary><see cref="LevelProperty.Color"/>.</summary>
        Color = (int)SfValue.Color,
        /// <summary><see cref="LevelProperty.EntityId"/>.</summary>
        Entity = (int)SfValue.Object,
        /// <summary><see cref="LevelProperty.Point"/>.</summary>
        Point = (int)SfValue.Point,
        /// <summary>
        /// A list or a class, with <see cref="LevelProperty.Number"/> members. They are listed next, as <c>loot.0</c>
        /// or <c>stats.armour</c>.
        /// </summary>
        Group = (int)SfValue.Group,
    }

    /// <summary>A property of an entity or a level. What its kind does not use is zero or empty.</summary>
    public readonly struct LevelProperty
    {
        internal unsafe LevelProperty(NativeHandle handle, SfProperty it)
        {
            Name = handle.Text(it.name);
            Kind = (PropertyKind)it.kind;
            Text = handle.Text(it.text);
            Number = it.number;
            EntityId = it.@object;
            Point = it.point;
            Color = new Rgba(it.color);
        }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>What it holds.</summary>
        public PropertyKind Kind { get; }

        /// <summary>Its value, if that is text.</summary>
        public string Text { get; }

        /// <summary>Its value, if that is a number, or text that reads as one.</summary>
        public double Number { get; }

        /// <summary>The entity that it refers to.</summary>
        public ulong EntityId { get; }

        /// <summary>The place that it names.</summary>
        public Vec2 Point { get; }

        /// <summary>Its value, if that is a colour.</summary>
        public Rgba Color { get; }

        /// <summary>Whether it is true, or a number other than 0.</summary>
        public bool IsTrue => Number != 0;
    }
}
