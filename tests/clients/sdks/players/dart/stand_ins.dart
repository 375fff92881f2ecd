// The little that the generated models name from pub's packages. None of it has a part in reading or writing them.

class DeepCollectionEquality {
  const DeepCollectionEquality();
  bool equals(Object? one, Object? other) => throw UnimplementedError();
}

class DateFormat {
  DateFormat(String pattern);
}

abstract class Response {
  Map<String, String> get headers;
  List<int> get bodyBytes;
  String get body;
}
