using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Surefoot.Tests
{
    internal static class Assert
    {
        public static void True(bool holds, string problem = "it is false", [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"line {line}: {problem}");
            }
        }

        public static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, but it is {actual}", line);

        public static void Near(double expected, double actual, double within, [CallerLineNumber] int line = 0) =>
            True(Math.Abs(expected - actual) <= within, $"expected about {expected}, but it is {actual}", line);

        /// <summary>Compares with the items as text, between spaces.</summary>
        public static void Lists<T>(string expected, IEnumerable<T> actual, [CallerLineNumber] int line = 0) =>
            Equal(expected, string.Join(" ", actual.Select(it => $"{it}")), line);

        public static T Throws<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                call();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"line {line}: no {typeof(T).Name} was thrown");
        }

        public static void Refused(ErrorKind kind, string words, Action call, [CallerLineNumber] int line = 0)
        {
            SurefootException error = Throws<SurefootException>(call, line);
            True(error.Kind == kind && error.Message.Contains(words), $"it is {error.Kind}: {error.Message}", line);
        }
    }
}
