using System;
using System.Linq;
using System.Reflection;

namespace Surefoot.Tests
{
    /// <summary>
    /// Runs each public method of the classes named …Tests, from the repository's root. An argument filters by name.
    /// </summary>
    /// <remarks>With no test framework, one binary runs on .NET and on Mono, and needs no package.</remarks>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => arguments.All(NameOf(test).Contains))
                .ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} tests pass");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.Error.WriteLine($"{NameOf(test)} failed: {failure.InnerException}\n");
                return false;
            }
        }
    }
}
