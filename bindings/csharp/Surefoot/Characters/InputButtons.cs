using System;

namespace Surefoot
{
    /// <summary>The buttons that a character can hold.</summary>
    [Flags]
    public enum InputButtons
    {
        /// <summary>Nothing.</summary>
        None = 0,
        /// <summary>Move left.</summary>
        Left = (int)SfButton.Left,
        /// <summary>Move right.</summary>
        Right = (int)SfButton.Right,
        /// <summary>Climb, swim or aim up.</summary>
        Up = (int)SfButton.Up,
        /// <summary>Crouch, roll, drop, or climb, swim or aim down.</summary>
        Down = (int)SfButton.Down,
        /// <summary>Jump.</summary>
        Jump = (int)SfButton.Jump,
        /// <summary>Dash.</summary>
        Dash = (int)SfButton.Dash,
        /// <summary>Hold on to a wall.</summary>
        Grab = (int)SfButton.Grab,
        /// <summary>Run faster.</summary>
        Sprint = (int)SfButton.Sprint,
        /// <summary>Open the parachute.</summary>
        Glide = (int)SfButton.Glide,
        /// <summary>Swap dimensions.</summary>
        Dimension = (int)SfButton.Dimension,
        /// <summary>Your own.</summary>
        Action1 = (int)SfButton.Action1,
        /// <summary>Your own.</summary>
        Action2 = (int)SfButton.Action2,
        /// <summary>Your own.</summary>
        Action3 = (int)SfButton.Action3,
        /// <summary>Your own.</summary>
        Action4 = (int)SfButton.Action4,
        /// <summary>Your own.</summary>
        Action5 = (int)SfButton.Action5,
        /// <summary>Your own.</summary>
        Action6 = (int)SfButton.Action6,
    }
}
